// The frame of one run: its heading, its tabs and its downloads.
import { count, h, number, when } from "../dom.js";
import { button, empty, menu, toast } from "../parts.js";
import { entitle } from "../shell.js";
import { compareView } from "./compare.js";
import { correctionsView } from "./corrections.js";
import { dendrogramView } from "./dendrogram.js";
import { documentsView } from "./documents.js";
import { entitiesView } from "./entities.js";
import { model } from "./model.js";

const TABS = [
  ["", "Entities", entitiesView],
  ["documents", "Documents", documentsView],
  ["compare", "Compare", compareView],
  ["dendrogram", "Dendrogram", dendrogramView],
  ["corrections", "Corrections", correctionsView],
];

export async function runPage(source, { path: [id, tab = ""], query }) {
  const run = model(await source.run(id), source);
  run.actions = source.actions(run);
  const [, label, view] = TABS.find(([name]) => name === tab) ?? TABS[0];
  entitle(`${run.name}: ${label}`);
  const notes = {
    documents: run.doubtful.length > 0 && h("span.badge.warning", `${number(run.doubtful.length)} doubtful`),
    corrections: run.corrections.length > 0 && h("span.badge", number(run.corrections.length)),
  };
  const tabs = TABS.map(([name, text]) =>
    h(
      "a",
      { href: run.at(name), "aria-current": text === label && "page", "data-key": `tab ${name}` },
      text,
      notes[name],
    ),
  );
  let content;
  try {
    content = view(run, query);
  } catch (error) {
    content = empty("This could not be shown", error.message, h("a.button", { href: run.at() }, "Show the entities"));
  }
  return h(".screen", h("header.run-heading", heading(run), h("nav.tabs", { "aria-label": "Views" }, tabs)), content);
}

function heading(run) {
  const downloads = run.source.formats.map(([format, label]) =>
    button(label, () => run.source.download(run, format).catch((error) => toast(error.message, "bad")), "option"),
  );
  const size = `${count(run.documents.length, "document")} in ${count(run.entities.length, "entity", "entities")}`;
  const evidence = run.evidence.length > 0 && `Evidence: ${run.evidence.join(", ")}`;
  return h(
    ".row",
    h(
      ".grow.title",
      h("h1", run.name),
      h("span.muted", { title: evidence }, [size, `method ${run.method}`, when(run.created)].join(" · ")),
    ),
    run.actions && button("Add documents", run.actions.assign),
    menu("Download", downloads),
    run.actions && button("Delete", run.actions.remove, "quiet"),
  );
}
