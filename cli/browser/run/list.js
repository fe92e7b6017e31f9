// The runs that there are.
import { h, number, when } from "../dom.js";
import { empty, table } from "../parts.js";
import { address, entitle } from "../shell.js";
import { runPage } from "./page.js";

export async function runsPage(source, context) {
  if (context.path.length) return runPage(source, context);
  entitle("Runs");
  const offset = Number(context.query.offset ?? 0);
  const { items, next } = await source.list(offset);
  const cluster = source.explorable && h("a.button.primary", { href: address("cluster") }, "Cluster documents");
  if (!items.length) {
    return empty("No runs yet", "A run sorts the documents that share a name by who or what each is about.", cluster);
  }
  const row = (run) =>
    h(
      "tr",
      h("td", h("a.strong", { href: address(`runs/${run.id}`) }, run.name)),
      h("td.figure", number(run.documents)),
      h("td.figure", number(run.entities)),
      h("td", h("span.badge", run.method)),
      h("td.muted", when(run.created)),
      h("td.code.muted", run.id),
    );
  return h(
    ".page.stack",
    h(".row.between", h("h1", "Runs"), cluster),
    h(".card", table(["Name", "Documents", "Entities", "Method", "Made", "Id"], h("tbody", items.map(row)))),
    h(
      ".row.end",
      offset > 0 && h("a.button", { href: address("runs") }, "Newest"),
      next && h("a.button", { href: address("runs", { offset: next }) }, "Older"),
    ),
  );
}
