// The form that starts a job: to cluster one name, to index everyone, or to match known subjects.
import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { draftOf } from "../drafts.js";
import { problem, wording } from "../parts.js";
import { address, entitle, go } from "../shell.js";
import { documentInput } from "./files.js";
import { jobPage, recentJobs } from "./job.js";
import { TASKS } from "./tasks.js";

export async function clusterPage(context) {
  if (context.path.length) return jobPage(context);
  const name = Object.hasOwn(TASKS, context.query.task) ? context.query.task : "cluster";
  const task = TASKS[name];
  entitle(task.action);
  const choice = ([key, { question }]) =>
    h(
      "a.button",
      { href: address("cluster", { task: key }), "aria-current": key === name && "true", "data-key": key },
      question,
    );
  const advice = "No wiki is loaded, so nobody is linked to Wikipedia. `namesakes load simplewiki` loads one.";
  return h(
    ".page.narrow.stack",
    h("nav.switch", { "aria-label": "Tasks" }, Object.entries(TASKS).map(choice)),
    h("", h("h1", task.heading), h("p.muted", task.purpose)),
    !context.health.network && h("p.notice", wording(advice)),
    await form(name, task, context),
    await recentJobs(context.signal),
  );
}

async function form(name, task, context) {
  const draft = draftOf("job");
  const documents = documentInput(draft);
  const {
    fields,
    appendTo = (body) => documents.appendTo(body),
    onchange,
  } = await task.parts(draft, documents, context);
  const failure = h("");
  const submit = h("button.button.primary", task.action);

  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    fill(submit, "Uploading…");
    fill(failure);
    try {
      const job = await post(name, await appendTo(new FormData(event.target)));
      draft.note({ job: job.id });
      go(address(`cluster/${job.id}`));
    } catch (error) {
      fill(failure, problem(error));
    }
    submit.disabled = false;
    fill(submit, task.action);
  }

  const element = h("form.card.padded.stack", { onsubmit, onchange }, fields, failure, h(".row.end", submit));
  // A browser says nothing of a wrong value that is folded away.
  element.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
  onchange?.();
  return element;
}
