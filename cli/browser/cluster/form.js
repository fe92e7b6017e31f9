// Cluster: the form that starts a job.
import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { field, problem, wording } from "../parts.js";
import { address, entitle, go } from "../shell.js";
import { documentInput } from "./files.js";
import { jobPage, jobStatus } from "./job.js";

const METHODS = {
  auto: "all the evidence (recommended)",
  ws: "related Wikipedia concepts",
  "ws-same-weight": "related concepts, unweighted",
  concept: "shared Wikipedia concepts",
  bow: "shared words",
  social: "shared names",
  lda: "topics",
  "second-order": "words that occur together",
  "one-in-one": "each document alone",
  "all-in-one": "all together",
};

// It outlives the view, so that a failed job can be sent again without choosing the files again.
let draft;

export async function clusterPage(context) {
  if (context.path.length) return jobPage(context, () => (draft = null));
  entitle("Cluster");
  const { items: jobs } = await get("jobs", { limit: 8 });
  return h(
    ".page.narrow.stack",
    h(
      "",
      h("h1", "Cluster documents"),
      h("p.muted", "Give documents that share a name, and see who each one is about."),
    ),
    !context.health.network &&
      h(
        "p.notice",
        wording("No wiki is loaded, so ws and concept will not work. `namesakes load simplewiki` loads one."),
      ),
    (draft ??= form(context.health.methods)),
    jobs.length > 0 &&
      h(
        ".card.padded",
        h("h3", "Recent jobs"),
        h(
          "ul.ranking",
          jobs.map((job) => h("li", h("a", { href: address(`cluster/${job.id}`) }, job.title), jobStatus(job))),
        ),
      ),
  );
}

function form(methods) {
  const documents = documentInput();
  const failure = h("");
  const submit = h("button.button.primary", "Cluster");
  const textColumn = h("input", { placeholder: "Found by its heading" });

  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    fill(submit, "Uploading…");
    fill(failure);
    try {
      const body = documents.appendTo(new FormData(event.target));
      if (textColumn.value) body.append("columns", JSON.stringify({ text: textColumn.value }));
      go(address(`cluster/${(await post("cluster", body)).id}`));
    } catch (error) {
      fill(failure, problem(error));
    }
    submit.disabled = false;
    fill(submit, "Cluster");
  }

  const options = methods.map((value) =>
    h("option", { value }, METHODS[value] ? `${value}: ${METHODS[value]}` : value),
  );
  const numeric = (name, limits) => h("input", { name, type: "number", placeholder: "Automatic", ...limits });
  return h(
    "form.card.padded.stack",
    { onsubmit },
    h(
      ".columns",
      field(
        "Name",
        h("input", { name: "name", placeholder: "Michael Jordan", autofocus: true, autocomplete: "off" }),
        "Leave it empty if a table's name column gives it.",
      ),
      field("Method", h("select", { name: "method" }, options)),
    ),
    documents.element,
    h(
      "details",
      h("summary", "More settings"),
      h(
        ".columns",
        field("Number of entities", numeric("k", { min: 1 })),
        field("Or a threshold", numeric("threshold", { min: 0, max: 1, step: "any" })),
        field("A table's text column", textColumn),
      ),
    ),
    failure,
    h(".row.end", submit),
  );
}
