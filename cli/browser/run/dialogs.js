// What the dialogs of a run show.
import { count, h, number } from "../dom.js";
import { dot, inStretches } from "../parts.js";
import { filteredList } from "./filtered.js";

export const chainOf = ({ steps }) =>
  steps
    ? h(
        "ul.moves",
        steps.map(({ step, id, text }) =>
          h(
            "li",
            step === "document"
              ? h("blockquote", text, h("small.muted", ` ${id}`))
              : h("strong", step === "article" && "Wikipedia: ", text),
          ),
        ),
      )
    : h("p.muted", "No chain of 12 steps or fewer joins them.");

export function moves(run, moved) {
  const nameOf = (id) => run.entities.find((entity) => entity.id === id)?.label ?? "a new entity";
  const row = ({ document, from, to }) =>
    h(
      "li",
      h("strong.line", run.document(document).label),
      h("small.muted", `from ${from ? nameOf(from) : "those set aside"} to ${nameOf(to)}`),
    );
  const list = h("ul.moves");
  return [
    h("p", `${count(moved.length, "document")} would move. It can be undone.`),
    h(".choices", list, inStretches(list, moved, row)),
  ];
}

/** Those that share a name with `except` come first. Without one, a new entity is offered too. */
export function entityChoice(run, except, type) {
  const chosen = new Set();

  function option(entity) {
    function onchange({ target }) {
      if (type === "radio") chosen.clear();
      chosen[target.checked ? "add" : "delete"](entity.id);
    }
    return h(
      "label.row",
      h("input", { type, name: "entity", checked: chosen.has(entity.id), onchange }),
      dot(entity.colour),
      h("span.line.grow", entity.label),
      h("span.figure.muted", entity.members && number(entity.members.length)),
    );
  }

  const isNamesake = ({ pile }) => pile === except?.pile;
  const others = run.entities.filter((entity) => entity !== except).sort((a, b) => isNamesake(b) - isNamesake(a));
  const items = except
    ? others
    : [{ id: "", label: "Wherever the evidence puts it, if need be alone", colour: "var(--faint)" }, ...others];
  return {
    element: filteredList({
      what: "entities",
      items,
      wordsOf: ({ label, id, name }) => [label, id, name],
      render: option,
    }),
    chosen() {
      if (!chosen.size) throw new Error("Choose an entity first.");
      return [...chosen];
    },
  };
}
