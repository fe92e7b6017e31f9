// What the user can do to a run.
import { documentInput } from "../cluster/files.js";
import { count, fill, h } from "../dom.js";
import { draftOf } from "../drafts.js";
import { searchBox } from "../explore/search.js";
import { button, dialog, field, later, toast } from "../parts.js";
import { address, go } from "../shell.js";
import { chainOf, entityChoice, moves } from "./dialogs.js";
import { reference } from "./model.js";

export function corrector(run, api) {
  let busy = false;

  /** `next` may give the address to go to, from the changed run. */
  async function apply(change, done, next) {
    const { run: changed, notes } = await api.correct(change);
    const made = changed.corrections.find(({ id }) => !run.corrections.some((earlier) => earlier.id === id));
    const undo = () =>
      api
        .correct({ action: "forget", id: made.id, revision: null })
        .then(() => (toast("Undone."), go(location.hash)), complain);
    toast([done, ...notes].join(" "), "note", made && button("Undo", undo));
    go(next ? next(changed) : location.hash);
  }

  async function oneAtATime(work) {
    if (busy) return;
    busy = true;
    await work().catch(complain);
    busy = false;
  }

  const atOnce = (...request) => oneAtATime(() => apply(...request));

  /** Asks first if more than `expected` documents would move. */
  const foreseen = (expected, question, change, ...rest) =>
    oneAtATime(async () => {
      const { moved, notes } = await api.preview(change);
      if (moved.length <= expected) return apply(change, ...rest);
      dialog(question, [notes.map((note) => h("p", note)), moves(run, moved)], "Go ahead", () =>
        apply(change, ...rest),
      );
    });

  const following =
    ({ key }) =>
    (changed) =>
      run.entityAt(changed.entities.find(({ ties }) => ties.some((tie) => tie.key === key)));
  const of = (action, bearers) => ({ action, documents: bearers.map(reference) });
  const article = (entity, title) => [
    { action: "article", entity: entity.id, title },
    title ? `Its article is ${title}.` : "It has no article.",
  ];

  return {
    preview: api.preview,
    rename(entity) {
      const input = h("input", { value: entity.label, maxlength: 300, onfocus: () => input.select() });
      dialog("Rename the entity", field("Label", input, "Leave it empty for the automatic label."), "Rename", () =>
        apply({ action: "rename", entity: entity.id, label: input.value }, "Renamed."),
      );
    },
    merge(entity) {
      const others = entityChoice(run, entity, "checkbox");
      dialog(`Merge “${entity.label}” with…`, others.element, "Merge", () =>
        apply({ action: "merge", entities: [entity.id, ...others.chosen()] }, "Merged.", following(entity.members[0])),
      );
    },
    move(bearer, follow) {
      const target = entityChoice(run, bearer.entity, "radio");
      dialog(`Move “${bearer.label}” to…`, target.element, "Move", () =>
        apply(
          { action: "move", document: reference(bearer), entity: target.chosen()[0] },
          "Moved.",
          follow && following(bearer),
        ),
      );
    },
    restore({ id, label }) {
      const target = entityChoice(run, null, "radio");
      const restore = () =>
        apply({ action: "restore", document: id, entity: target.chosen()[0] || null }, "Brought back.", () =>
          run.documentAt({ id }),
        );
      dialog(`Bring “${label}” back into…`, target.element, "Bring back", restore);
    },
    split: (bearers, follow) =>
      atOnce(of("split", bearers), `Split ${count(bearers.length, "document")} off.`, follow && following(bearers[0])),
    same: (bearers) => foreseen(1, "Bring them together?", of("same", bearers), "Kept together."),
    different: (bearers) => foreseen(1, "Keep them apart?", of("different", bearers), "Kept apart."),
    confirm: (bearers, onwards) => atOnce(of("confirm", bearers), "Confirmed.", onwards && (() => onwards)),
    recut(threshold) {
      const cut = threshold === null ? "Go back to the first cut" : `Cut at ${threshold}`;
      return foreseen(0, `${cut}?`, { action: "recut", threshold }, "Cut.", () => run.at("dendrogram"));
    },
    forget: ({ id }) => atOnce({ action: "forget", id }, "Undone."),
    article: (entity, title) => atOnce(...article(entity, title)),
    chooseArticle(entity, candidates) {
      let chosen;
      const search = searchBox({ label: "Search for another article", choose: (title) => (chosen = title) });
      const option = ({ title, probability }) =>
        h(
          "label.row",
          h("input", { type: "radio", name: "article", onchange: () => (chosen = title) }),
          h("span.grow", title),
          h("span.figure.muted", probability.toFixed(2)),
        );
      dialog(
        `The article about “${entity.label}”`,
        h(".choices.stack", search, h("", candidates.map(option))),
        "Choose",
        () => {
          if (!chosen) throw new Error("Choose an article first.");
          return apply(...article(entity, chosen));
        },
      );
    },
    assign() {
      const draft = draftOf(`run ${run.id}`);
      const documents = documentInput(draft, new Set(run.documents.map(({ id }) => id)));
      const advice = h(
        "p.muted",
        "Each joins an entity or opens a new one. The earlier documents stay where they are.",
      );
      dialog("Add documents", [advice, documents.element], "Add", async () => {
        const job = await api.assign(await documents.appendTo(new FormData()));
        draft.note({ job: job.id });
        go(address(`cluster/${job.id}`, { run: run.id }));
      });
    },
    chain(entity) {
      const [other, steps] = [entityChoice(run, entity, "radio"), h("")];
      async function onchange({ target }) {
        if (target.type === "radio") fill(steps, later(api.chain(entity.id, other.chosen()[0]).then(chainOf)));
      }
      dialog(`What links “${entity.label}” to…`, [h(".stack", { onchange }, other.element), steps], "Close", () => {});
    },
    reconcile: () => api.reconcile().catch(complain),
    remove() {
      const loss = `Its ${count(run.documents.length, "document")} and its corrections are deleted from the database for good.`;
      const remove = () => api.remove().then(() => go(address("runs")));
      dialog(`Delete the run “${run.name}”?`, h("p", loss), "Delete the run", remove, "danger");
    },
  };
}

const complain = (error) => toast(error.message, "bad");
