// The runs that there are.
import { fill, h, number, when } from "../dom.js";
import { empty, problem, table } from "../parts.js";
import { address, entitle, remember } from "../shell.js";
import { runPage } from "./page.js";

export async function runsPage(source, context) {
  if (context.path.length) return runPage(source, context);
  entitle("Runs");
  const { offset = 0, q = "" } = context.query;
  const first = await source.list(offset, q);
  const start = source.explorable && h("a.button.primary", { href: address("cluster") }, "Cluster documents");
  if (!first.items.length && !q && !offset) {
    return empty("No runs yet", "A run sorts the documents that share a name by who or what each is about.", start);
  }
  const found = h(".stack", listing(first, Number(offset), q));

  async function oninput({ target, target: { value } }) {
    remember(address("runs", { q: value }));
    const content = await source.list(0, value).then((page) => listing(page, 0, value), problem);
    if (value === target.value) fill(found, content);
  }

  const label = "Search the runs";
  const search = h("input", { type: "search", placeholder: label, "aria-label": label, value: q, oninput });
  return h(".page.stack", h(".row", h("h1.grow", "Runs"), h(".search", search), start), found);
}

function listing({ items, next }, offset, q) {
  if (!items.length) return h("p.muted", "No run has that in its name or id.");
  const row = (run) =>
    h(
      "tr",
      h("td", h("a.strong", { href: address(`runs/${run.id}`) }, run.name)),
      h("td.figure", number(run.documents)),
      h("td.figure", number(run.entities)),
      h("td", h("span.badge", run.everyone ? "index" : run.method)),
      h("td.muted.whole", when(run.created)),
      h("td.code.muted", run.id),
    );
  return [
    h(".card", table(["Name", "Documents", "Entities", "Method", "Made", "Id"], h("tbody", items.map(row)))),
    h(
      ".row.end",
      offset > 0 && h("a.button", { href: address("runs", { q }) }, "Newest"),
      next && h("a.button", { href: address("runs", { offset: next, q }) }, "Older"),
    ),
  ];
}
