// A query's rows as a table. Nothing is rounded, and what is too long for a cell opens in it.
import { h, shorten } from "../dom.js";
import { inStretches, table } from "../parts.js";

const LONGEST = 300;

export const kindOf = ({ labels }) => labels[0] ?? "Node";

export function captionOf(node) {
  const { title, label, name, text, id } = node.properties;
  return String(title ?? label ?? name ?? text ?? id ?? kindOf(node));
}

/** In the rows, nodes and relationships are references. */
const elementOf = (value, { nodes, relationships }) =>
  [nodes[value?.$element], relationships[value?.$element]].find((element) => element?.properties);

export const plainRows = (result) =>
  JSON.stringify(result.rows, (_, value) => elementOf(value, result)?.properties ?? value);

export function asTable(result) {
  const isFlat = (value) => !JSON.stringify(value).includes('{"$element":');
  const entries = (map) =>
    h(
      "dl.facts",
      Object.entries(map).map(([key, value]) => [h("dt", key), h("dd", shown(value))]),
    );

  function element(found) {
    const heading = found.labels ? `(:${kindOf(found)}) ${shorten(captionOf(found), 80)}` : `[:${found.type}]`;
    return Object.keys(found.properties).length ? folded(heading, () => entries(found.properties)) : h("", heading);
  }

  function shown(value) {
    const found = elementOf(value, result);
    if (found) return element(found);
    if (!isFlat(value)) return Array.isArray(value) ? value.map((item) => h("", shown(item))) : entries(value);
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return text.length > LONGEST ? folded(shorten(text, LONGEST), () => text) : text;
  }

  const isNumber = (value) => typeof value === "number" || value?.rawJSON;
  const cell = (value) => h(isNumber(value) ? "td.figure" : typeof value === "string" ? "td" : "td.code", shown(value));
  const row = (values) =>
    h(
      "tr",
      result.columns.map((name) => cell(values[name])),
    );
  const body = h("tbody");
  return [table(result.columns, body), inStretches(body, result.rows, row, 100)];
}

function folded(heading, contents) {
  const box = h("details.folded", h("summary", heading));
  box.addEventListener("toggle", () => box.append(contents()), { once: true });
  return box;
}
