// Review: one question at a time, the one that settles most first.
import { count, h, set } from "../dom.js";
import { button, buttons, empty, later } from "../parts.js";
import { refresh } from "../shell.js";
import { heading } from "./compare.js";
import { documentText } from "./text.js";

const skipped = new Set();
const keyOf = (run, { documents }) => JSON.stringify([run.id, ...documents.toSorted()]);

export async function reviewView(run) {
  const all = await run.source.questions(run);
  const open = all.filter((question) => !skipped.has(keyOf(run, question)));
  if (open.length) return h(".stage", asking(run, open[0], open.length));
  if (!all.length) {
    const doubtful =
      run.bearers.some(({ doubtful }) => doubtful) &&
      h("a.button", { href: run.at("documents", { show: "doubtful" }) }, "Check the doubtful documents anyway");
    const entities = h("a.button.primary", { href: run.at() }, "Show the entities");
    return empty(
      "Nothing is left to review",
      "No answer is expected to change the grouping any further.",
      entities,
      doubtful,
    );
  }
  const again = button("Ask them again", () => (skipped.clear(), refresh()), "primary");
  return empty("That was the last question", `You skipped ${count(all.length, "question")}.`, again);
}

function asking(run, question, left) {
  const { actions, source } = run;
  const bearers = question.documents.map((id, side) =>
    run.document(id).bearers.find(({ entity }) => entity.id === question.entities[side]),
  );
  const [a, b] = bearers;
  const answer = (label, act, kind) => set(button(label, act, kind), { "data-key": `answer ${label}` });
  const answers = b
    ? [answer("The same", () => actions.same(bearers)), answer("Different", () => actions.different(bearers))]
    : [
        answer("Confirm", () => actions.confirm(bearers)),
        a.entity.members.length > 1 && answer("Split off", () => actions.split(bearers)),
        run.entities.length > 1 && answer("Move…", () => actions.move(a)),
      ];
  const situation = {
    merge: `They are apart now. The chance that they are the same is put at ${Math.round(100 * question.probability)}%.`,
    split: `They are together now. The chance that they are the same is put at ${Math.round(100 * question.probability)}%.`,
    confirm: "The name was not found in it.",
  };
  const side = (bearer) =>
    h(
      ".stack",
      heading(run, bearer),
      later(
        source
          .document(run, bearer.id)
          .then((whole) => documentText(whole, [bearer], bearer.entity.colour, () => null)),
      ),
    );
  return h(
    ".page.stack",
    h(
      ".card.toolbar.question",
      h(
        ".grow",
        h(
          "h2",
          b ? `Is this the same ${run.everyone ? a.entity.name : run.name}?` : "Is this document in the right entity?",
        ),
        h(
          "p.muted",
          `${situation[question.kind]} ${count(left, "question")} left. `,
          b && h("a", { href: run.compareAt(a, b) }, "See the evidence"),
        ),
      ),
      buttons(
        answers,
        answer("Skip", () => (skipped.add(keyOf(run, question)), refresh()), "quiet"),
      ),
    ),
    h(b ? ".pair" : "", bearers.map(side)),
  );
}
