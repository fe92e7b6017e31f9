// What each kind of job asks for, beside its documents.
import { fill, h } from "../dom.js";
import { field } from "../parts.js";
import { fileInput } from "./files.js";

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

export const TASKS = {
  cluster: {
    question: "One name",
    action: "Cluster",
    heading: "Cluster documents",
    purpose: "Give documents that share a name, and see who each one is about.",
    parts: clustering,
  },
};

const input = (draft, name, attributes) => draft.keep(name, h("input", { name, autocomplete: "off", ...attributes }));

function clustering(draft, documents, { health }) {
  const name = input(draft, "name", { placeholder: "Michael Jordan", autofocus: true });
  const clash = h("p.notice", { role: "status" });
  const option = (value) => h("option", { value }, METHODS[value] ? `${value}: ${METHODS[value]}` : value);
  const numeric = (key, limits) => input(draft, key, { type: "number", placeholder: "Automatic", ...limits });

  function onchange() {
    const [typed, column] = [name.value.trim(), documents.heading("name")];
    const advice = `Every row is searched for “${typed}”. Empty the name to make a run for each name in the column “${column}”.`;
    fill(clash, typed && column && advice);
  }

  const fields = [
    h(
      ".columns",
      field("Name", name, "Leave it empty if a table's name column gives it."),
      field("Method", draft.keep("method", h("select", { name: "method" }, health.methods.map(option)))),
    ),
    documents.element,
    clash,
    h(
      "details",
      { open: ["aliases", "k", "threshold"].some((key) => draft.values[key]) },
      h("summary", "More settings"),
      h(
        ".columns",
        field("Other names", input(draft, "aliases", { placeholder: "MJ; Air Jordan" }), "Put ; between them."),
        field("Number of entities", numeric("k", { min: 1 })),
        field("Or a threshold", numeric("threshold", { min: 0, max: 1, step: "any" })),
      ),
    ),
  ];

  function appendTo(body) {
    const aliases = body
      .get("aliases")
      .split(";")
      .map((alias) => alias.trim());
    body.delete("aliases");
    for (const alias of aliases.filter(Boolean)) body.append("aliases", alias);
    return documents.appendTo(body);
  }
  return { fields, appendTo, onchange };
}
