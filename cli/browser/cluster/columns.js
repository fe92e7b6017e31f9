// A table's first rows, under a choice of what each column holds.
import { post } from "../api.js";
import { h, shorten } from "../dom.js";
import { problem } from "../parts.js";

const FIELDS = { entity: "Known entity", url: "Web address", orcid: "ORCID", email: "E-mail" };
const nameOf = (field) => FIELDS[field] ?? field.replace(/^./, (first) => first.toUpperCase());

export const mayBeTable = (name) => /\.(csv|tsv|tab|psv|xls[xm]?|ods|parquet|jsonl?|ndjson)$/i.test(name);

/** Gives an `element`, the `heading` of a field, and the `changes` to what the readers would choose by themselves. */
export async function columnChoice(name, file, onchange) {
  const form = new FormData();
  form.append("files", file, name);
  const preview = await post("preview", form).catch((error) => ({ error }));
  if (!preview) return null;
  if (preview.error) return { element: problem(preview.error), heading: () => null, changes: () => ({}) };
  const { headings, rows, chosen, fields, usable } = preview;
  const selects = headings.map((heading) => {
    const own = fields.find((field) => [chosen[field]].flat().includes(heading));
    return h(
      "select",
      { "aria-label": `The column ${heading} holds`, disabled: !heading, onchange },
      h("option", { value: "" }, "Other"),
      fields.map((field) => h("option", { value: field, selected: field === own }, nameOf(field))),
    );
  });
  const holding = (field) => headings.filter((_, at) => selects[at].value === field);
  const changed = (field) => String(holding(field)) !== String(chosen[field] ?? "");
  const row = (cells) =>
    h(
      "tr",
      headings.map((_, at) => h("td", shorten(cells[at] ?? "", 90))),
    );
  const head = h(
    "tr",
    headings.map((heading, at) => h("th", { scope: "col" }, h(".line", heading), selects[at])),
  );
  return {
    element: h(
      ".field",
      h("span", `What the columns of ${name} hold`),
      h(".scrolls.preview", h("table", h("thead", head), h("tbody", rows.map(row)))),
      !usable && h("small", "Its headings do not say which column is the text, so choose above."),
    ),
    heading: (field) => holding(field)[0],
    changes: () => Object.fromEntries(fields.filter(changed).map((field) => [field, holding(field)])),
  };
}
