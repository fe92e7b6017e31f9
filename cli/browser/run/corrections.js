// The corrections that a run keeps.
import { count, h } from "../dom.js";
import { button, empty, inStretches } from "../parts.js";

const NAMED = 4;
const KINDS = { same: "Together", different: "Apart", rename: "Renamed" };

export function correctionsView(run) {
  if (!run.corrections.length) {
    const advice = run.actions
      ? "Merge, split, move or rename, and it is listed here. Corrections hold when the run is cut again."
      : "A report cannot be changed. To correct this run, open it with `namesakes serve`.";
    return empty(
      "No corrections",
      advice,
      h("a.button", { href: run.at("documents") }, "Review the doubtful documents"),
    );
  }
  const link = (id) => h("a.chip", { href: run.documentAt({ id }) }, run.document(id).label);
  const links = (ids) => [
    ids.slice(0, NAMED).map(link),
    ids.length > NAMED && `and ${count(ids.length - NAMED, "other")}`,
  ];

  function row([at, { kind, documents, label }]) {
    const [first, ...rest] = documents;
    const wording = {
      same: links(documents),
      different: [link(first), "is not", links(rest)],
      rename: ["The entity of", link(first), `is “${label}”`],
    };
    return h(
      "li.member",
      h("span.figure.muted", at + 1),
      h("span.badge", KINDS[kind]),
      h(".chips.grow", wording[kind]),
      run.actions && button("Forget", () => run.actions.forget(at + 1), "quiet"),
    );
  }

  const list = h("ul.members");
  return h(
    ".stage",
    h(
      ".page.stack",
      h("p.muted", "These hold when the run is cut again. Forgetting one moves no document until then."),
      h(".card", list, inStretches(list, [...run.corrections.entries()], row)),
    ),
  );
}
