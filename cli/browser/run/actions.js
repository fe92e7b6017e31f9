// The dialogs that change a run.
import { documentInput } from "../cluster/files.js";
import { count, h, number } from "../dom.js";
import { dialog, dot, field, toast } from "../parts.js";
import { address, go } from "../shell.js";
import { filteredList } from "./filtered.js";

export function corrector(run, api) {
  /** `next` may give the address to go to, from the changed run. */
  async function apply(change, done, next) {
    const { run: changed, notes } = await api.correct(change);
    toast([done, ...notes].join(" "));
    go(next ? next(changed) : location.hash);
  }

  const following = (id) => (changed) => run.entityAt(changed.entities.find(({ documents }) => documents.includes(id)));

  let busy = false;
  async function atOnce(...request) {
    if (busy) return;
    busy = true;
    await apply(...request).catch((error) => toast(error.message, "bad"));
    busy = false;
  }

  return {
    rename(entity) {
      const input = h("input", { value: entity.label, maxlength: 300, onfocus: () => input.select() });
      dialog("Rename the entity", field("Label", input, "Leave it empty for the automatic label."), "Rename", () =>
        apply({ action: "rename", entity: entity.id, label: input.value }, "Renamed."),
      );
    },
    merge(entity) {
      const others = entityChoice(run, entity, "checkbox");
      dialog(`Merge “${entity.label}” with…`, others.element, "Merge", () =>
        apply(
          { action: "merge", entities: [entity.id, ...others.chosen()] },
          "Merged.",
          following(entity.documents[0]),
        ),
      );
    },
    move(document, follow) {
      const target = entityChoice(run, document.entity, "radio");
      dialog(`Move “${document.label}” to…`, target.element, "Move", () =>
        apply(
          { action: "move", document: document.id, entity: target.chosen()[0] },
          "Moved.",
          follow && following(document.id),
        ),
      );
    },
    split: (documents, follow) =>
      atOnce(
        { action: "split", documents },
        `Split ${count(documents.length, "document")} off.`,
        follow && following(documents[0]),
      ),
    same: (documents) => atOnce({ action: "same", documents }, "Kept together."),
    confirm: (documents, next) => atOnce({ action: "same", documents }, "Confirmed.", () => run.documentAt(next)),
    different: (documents) => atOnce({ action: "different", documents }, "Kept apart."),
    recut: (threshold) => atOnce({ action: "recut", threshold }, `Cut at ${threshold}.`),
    forget: (place) => atOnce({ action: "forget", number: place }, ""),
    assign() {
      const documents = documentInput(new Set(run.documents.map(({ id }) => id)));
      const advice = h(
        "p.muted",
        "Each joins an entity or opens a new one. The earlier documents stay where they are.",
      );
      dialog("Add documents", [advice, documents.element], "Add", async () =>
        go(address(`cluster/${(await api.assign(documents.appendTo(new FormData()))).id}`, { run: run.id })),
      );
    },
    remove() {
      const loss = `Its ${count(run.documents.length, "document")} and its corrections are deleted from the database for good.`;
      dialog(
        `Delete the run “${run.name}”?`,
        h("p", loss),
        "Delete the run",
        async () => {
          await api.remove();
          go(address("runs"));
        },
        "danger",
      );
    },
  };
}

function entityChoice(run, except, type) {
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
      h("span.figure.muted", number(entity.members.length)),
    );
  }

  const items = run.entities.filter((entity) => entity !== except);
  return {
    element: filteredList({ what: "entities", items, wordsOf: ({ label, id }) => [label, id], render: option }),
    chosen() {
      if (!chosen.size) throw new Error("Choose an entity first.");
      return [...chosen];
    },
  };
}
