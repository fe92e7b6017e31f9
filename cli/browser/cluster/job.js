// A job's progress, until it leads to its run.
import { get, remove } from "../api.js";
import { count, fill, h, set } from "../dom.js";
import { button, problem, toast } from "../parts.js";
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

export const jobStatus = (job) => h(`span.badge.${job.status}`, STATUSES[job.status]);

export async function jobPage({ path: [id], query, signal }, onDone) {
  const [status, stage, outcome] = [h("span"), h("p.muted", { role: "status" }), h(".stack")];
  const meter = h("progress", { "aria-label": "Progress" });
  const cancel = button("Cancel", () => remove(`jobs/${id}`).catch((error) => toast(error.message, "bad")));
  const running = h(".stack", meter, h(".row.between", stage, cancel));
  const back = query.run ? address(`runs/${query.run}`) : address("cluster");

  function show(job) {
    const { description = "Waiting for an earlier job", done, total } = job.progress ?? {};
    fill(status, jobStatus(job));
    if (stage.textContent !== `${description}…`) fill(stage, `${description}…`);
    set(meter, { max: total ?? 1, value: total && done ? done : null });
    running.hidden = !isActive(job);
    if (isActive(job)) return setTimeout(poll, POLL);
    fill(
      outcome,
      job.error && problem(job.error),
      job.warnings.length > 0 &&
        h(
          "ul.notice",
          job.warnings.map((warning) => h("li", warning)),
        ),
      job.runs.length > 0 &&
        h(
          "ul.ranking",
          job.runs.map((run) =>
            h(
              "li",
              h("a", { href: address(`runs/${run.id}`) }, run.name),
              h("span.muted", `${count(run.documents, "document")}, ${count(run.entities, "entity", "entities")}`),
            ),
          ),
        ),
      h(
        ".row.end",
        h("a.button", { href: back }, job.status === "done" ? "Back" : "Go back and try again"),
        job.runs.length === 1 && h("a.button.primary", { href: address(`runs/${job.runs[0].id}`) }, "Open the run"),
      ),
    );
    if (job.status !== "done") return;
    if (!query.run) onDone();
    if (job.runs.length === 1 && !job.warnings.length) location.replace(address(`runs/${job.runs[0].id}`));
  }

  async function poll() {
    try {
      const job = !signal.aborted && (await get(`jobs/${id}`));
      if (signal.aborted) return;
      fill(outcome);
      show(job);
    } catch (error) {
      fill(outcome, problem(error));
      if (error.code !== "not_found") setTimeout(poll, 10 * POLL);
    }
  }

  const job = await get(`jobs/${id}`);
  entitle(job.title);
  if (!signal.aborted) show(job);
  return h(".page.narrow", h(".card.padded.stack", h(".row.between", h("h1", job.title), status), running, outcome));
}
