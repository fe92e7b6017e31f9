// The frame of one run: its heading, its tabs and its downloads.
import { count, h, number, when } from "../dom.js";
import { button, empty, menu, toast } from "../parts.js";
import { address, entitle, remember } from "../shell.js";
import { compareView } from "./compare.js";
import { correctionsView } from "./corrections.js";
import { dendrogramView } from "./dendrogram.js";
import { documentsView } from "./documents.js";
import { entitiesView } from "./entities.js";
import { model } from "./model.js";
import { reviewView } from "./review.js";

const TABS = [
  ["", "Entities", entitiesView],
  ["documents", "Documents", documentsView],
  ["review", "Review", reviewView, (run) => run.actions],
  ["compare", "Compare", compareView],
  ["dendrogram", "Dendrogram", dendrogramView, (run) => !run.everyone],
  ["corrections", "Corrections", correctionsView],
];
const models = new WeakMap();

export async function runPage(source, { path: [id, tab = ""], query }) {
  const data = await source.run(id);
  const run = models.get(data) ?? models.set(data, model(data, source)).get(data);
  run.actions = source.actions(run);
  const offered = TABS.filter(([, , , applies]) => applies?.(run) ?? !applies);
  const [, label, view] = offered.find(([name]) => name === tab) ?? TABS[0];
  entitle(`${run.name}: ${label}`);
  const doubtful = run.documents.filter(({ doubtful }) => doubtful).length;
  const notes = {
    documents: doubtful > 0 && h("span.badge.warning", `${number(doubtful)} doubtful`),
    corrections: run.corrections.length > 0 && h("span.badge", number(run.corrections.length)),
  };
  const tabs = offered.map(([name, text]) =>
    h(
      "a",
      { href: run.at(name), "aria-current": text === label && "page", "data-key": `tab ${name}` },
      text,
      notes[name],
    ),
  );
  if (query.add && run.actions) {
    remember(run.at());
    run.actions.assign();
  }
  let content;
  try {
    content = await view(run, query);
  } catch (error) {
    content = empty("This could not be shown", error.message, h("a.button", { href: run.at() }, "Show the entities"));
  }
  return h(".screen", h("header.run-heading", heading(run), h("nav.tabs", { "aria-label": "Views" }, tabs)), content);
}

function heading(run) {
  const downloads = run.source.formats.map(([format, label]) =>
    button(label, () => run.source.download(run, format).catch((error) => toast(error.message, "bad")), "option"),
  );
  const aside = run.set_aside.length;
  const size = `${count(run.documents.length - aside, "document")} in ${count(run.entities.length, "entity", "entities")}`;
  const about = [
    size,
    aside > 0 && h("a", { href: run.at("documents", { show: "aside" }) }, `${number(aside)} set aside`),
    `method ${run.method}`,
    run.k && `${count(run.k, "entity", "entities")} asked for (K)`,
    when(run.created),
  ].filter(Boolean);
  const evidence = run.evidence.length > 0 && `Evidence: ${run.evidence.join(", ")}`;
  return h(
    ".row.wraps",
    h(
      ".grow.title",
      h("h1", run.name),
      h(
        "span.muted",
        { title: evidence },
        about.map((part, at) => [at > 0 && " · ", part]),
      ),
    ),
    run.actions && h("a.button", { href: address("cluster", { task: "match", run: run.id }) }, "Match…"),
    run.actions && button("Add documents", run.actions.assign),
    menu("Download", [downloads, run.actions && button("Address for OpenRefine…", run.actions.reconcile, "option")]),
    run.actions && button("Delete", run.actions.remove, "quiet"),
  );
}
