// A job's progress, until it leads to its result.
import { get, remove } from "../api.js";
import { count, fill, h, number, set } from "../dom.js";
import { dropDraftOf } from "../drafts.js";
import { button, problem, toast, wording } from "../parts.js";
import { address, entitle } from "../shell.js";

const POLL = 300;
const STATUSES = {
  queued: "Waiting",
  running: "Running",
  cancelling: "Cancelling",
  done: "Done",
  failed: "Failed",
  cancelled: "Cancelled",
};

const isActive = (job) => ["queued", "running", "cancelling"].includes(job.status);
const jobStatus = (job) => h(`span.badge.${job.status}`, STATUSES[job.status]);

/** Shows each answer to `ask`, until `show` says that nothing more will change or the view is left. */
function follow(signal, ask, show, fail, pause) {
  async function poll() {
    try {
      const answer = !signal.aborted && (await ask());
      if (!signal.aborted && show(answer)) setTimeout(poll, pause);
    } catch (error) {
      fail(error);
      if (error.code !== "not_found") setTimeout(poll, 10 * POLL);
    }
  }
  return poll();
}

export async function recentJobs(signal) {
  const [list, statuses] = [h("ul.ranking"), new Map()];
  const card = h(".card.padded", { hidden: true }, h("h3", "Recent jobs"), list);
  function show({ items }) {
    for (const job of items.toReversed().filter(({ id }) => !statuses.has(id))) {
      statuses.set(job.id, h("span"));
      list.prepend(h("li", h("a", { href: address(`cluster/${job.id}`) }, job.title), statuses.get(job.id)));
    }
    for (const job of items) fill(statuses.get(job.id), jobStatus(job));
    card.hidden = !items.length;
    return items.some(isActive);
  }
  const fail = () => statuses.forEach((status) => fill(status, h("span.badge", "Unknown")));
  await follow(signal, () => get("jobs", { limit: 8 }), show, fail, 3 * POLL);
  return card;
}

export async function jobPage({ path: [id], query, signal }) {
  const [heading, status, stage, outcome] = [h("h1"), h("span"), h("span", { role: "status" }), h(".stack")];
  const [meter, amount] = [h("progress", { "aria-label": "Progress" }), h("span.figure")];
  const cancel = button("Cancel", () => remove(`jobs/${id}`).catch((error) => toast(error.message, "bad")));
  const running = h(".stack", { hidden: true }, meter, h(".row.between", h("p.muted", stage, amount), cancel));

  function show(job) {
    const { description = "Waiting for an earlier job", done, total, unit } = job.progress ?? {};
    const megabytes = (bytes) => number(Math.round(bytes / 1e6));
    entitle(job.title);
    fill(heading, job.title);
    fill(status, jobStatus(job));
    if (stage.textContent !== `${description}…`) fill(stage, `${description}…`);
    fill(amount, unit === "bytes" && ` ${megabytes(done)}${total ? ` of ${megabytes(total)}` : ""} MB`);
    set(meter, { max: total ?? 1, value: total && done ? done : null });
    running.hidden = !isActive(job);
    fill(outcome, !isActive(job) && ending(job, query));
    return isActive(job);
  }

  function fail(error) {
    running.hidden = true;
    fill(status, h("span.badge", "Unknown"));
    fill(outcome, problem(error));
  }

  await follow(signal, () => get(`jobs/${id}`), show, fail, POLL);
  return h(".page.narrow", h(".card.padded.stack", h(".row.between", heading, status), running, outcome));
}

function resultOf({ id, task, status, runs }) {
  if (task === "match") return status === "done" && address(`matches/${id}`);
  if (runs.length !== 1) return null;
  return task === "assign" ? address(`runs/${runs[0].id}/documents`, { show: "added" }) : address(`runs/${runs[0].id}`);
}

function ending(job, query) {
  const back = query.run
    ? address(`runs/${query.run}`, { add: job.status !== "done" || null })
    : address("cluster", { task: job.task, run: job.searched });
  const result = resultOf(job);
  if (job.status === "done") {
    dropDraftOf(job);
    if (result && !job.warnings.length) location.replace(result);
  }
  const made = (run) =>
    h(
      "li",
      h("a", { href: address(`runs/${run.id}`) }, run.name),
      h("span.muted", `${count(run.documents, "document")}, ${count(run.entities, "entity", "entities")}`),
    );
  return [
    job.error && problem(job.error),
    job.warnings.length > 0 &&
      h(
        "ul.notice",
        job.warnings.map((warning) => h("li", wording(warning))),
      ),
    job.runs.length > 0 && h("ul.ranking", job.runs.map(made)),
    h(
      ".row.end",
      h("a.button", { href: back }, job.status === "done" ? "Back" : "Go back and try again"),
      result && h("a.button.primary", { href: result }, "Open the result"),
    ),
  ];
}
