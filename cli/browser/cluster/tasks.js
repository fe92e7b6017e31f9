// What each kind of job asks for, beside its documents.
import { get } from "../api.js";
import { count, fill, h } from "../dom.js";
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
  index: {
    question: "Everyone",
    action: "Index",
    heading: "Index an archive",
    purpose: "Find every person, organisation and place in your documents, with namesakes told apart.",
    parts: (draft, documents) => ({
      fields: [field("What to call it", input(draft, "title", { placeholder: "Everyone" })), documents.element],
    }),
  },
  match: {
    question: "Known subjects",
    action: "Match",
    heading: "Match known subjects",
    purpose: "Say whom you are looking for, and see which documents are about them and not a namesake.",
    parts: matching,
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
        aliasField(draft),
        field("Number of entities", numeric("k", { min: 1 })),
        field("Or a threshold", numeric("threshold", { min: 0, max: 1, step: "any" })),
      ),
    ),
  ];

  return { fields, onchange, appendTo: (body) => documents.appendTo(withAliases(body)) };
}

async function matching(draft, documents, { query }) {
  const like = fileInput(draft, "like", ["Documents that are surely about the subject", "If you have any"]);
  const listed = fileInput(draft, "subjects", ["A table of subjects", "Each row has a name, and a text or facts"]);
  const choice = (attributes, options) =>
    h(
      "select",
      attributes,
      options.map(([value, text]) => h("option", { value }, text)),
    );
  const who = draft.keep(
    "who",
    choice({}, [
      ["one", "One subject"],
      ["list", "A list of subjects"],
    ]),
  );
  const { items } = await get("runs", { limit: 200 });
  const runs = items.map(({ id, name, documents }) => [id, `The run “${name}”: ${count(documents, "document")}`]);
  const where = draft.keep("run", choice({ name: "run" }, [["", "New documents"], ...runs]));
  where.value = items.find(({ id }) => id === (query.run ?? where.value))?.id ?? "";
  const about = h("textarea", { name: "about", rows: 2, placeholder: "A cellist from Leeds, born in 1980" });
  const one = h(
    "fieldset.stack",
    h(".columns", field("Name", input(draft, "name", { required: true })), aliasField(draft)),
    field("What you know", draft.keep("about", about)),
    like.element,
  );
  const [list, fresh] = [h("", listed.element), h(".stack", documents.element)];

  function onchange() {
    one.hidden = one.disabled = who.value !== "one";
    list.hidden = !one.hidden;
    fresh.hidden = Boolean(where.value);
  }

  async function appendTo(body) {
    if (one.hidden && listed.isEmpty()) throw new Error("Add the table of subjects first.");
    await (one.hidden ? listed.appendTo(body, "subject_columns") : like.appendTo(withAliases(body)));
    return where.value ? body : documents.appendTo(body);
  }
  return { fields: [field("Look for", who), one, list, field("Look in", where), fresh], onchange, appendTo };
}

const aliasField = (draft) => field("Other names", input(draft, "aliases"), "Put ; between them.");

function withAliases(body) {
  const aliases = body.get("aliases").split(";");
  body.delete("aliases");
  for (const alias of aliases) if (alias.trim()) body.append("aliases", alias.trim());
  return body;
}
