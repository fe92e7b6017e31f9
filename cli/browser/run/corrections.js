// The corrections that a run keeps, each with its undo.
import { count, h } from "../dom.js";
import { button, empty, inStretches } from "../parts.js";
import { entityLink } from "./pieces.js";

const NAMED = 4;

export function correctionsView(run) {
  if (!run.corrections.length) {
    const advice = run.actions
      ? "Each answer, merge, split or move is listed here, and can be undone."
      : "A report cannot be changed. To correct this run, open it with `namesakes serve`.";
    return empty(
      "No corrections",
      advice,
      run.actions && h("a.button", { href: run.at("review") }, "Start the review"),
    );
  }
  const link = (id) => h("a.chip", { href: run.documentAt({ id }) }, run.document(id).label);

  function row(correction) {
    const { number, text, documents, entities, replaced } = correction;
    return h(
      "li.member",
      h("span.figure.muted", number),
      h(
        ".grow",
        h("p", text.replace(/^the /, "The ")),
        h(
          ".chips",
          [...new Set(entities.map(run.entity))].filter(Boolean).map((entity) => entityLink(run, entity)),
          documents.slice(0, NAMED).map(link),
          documents.length > NAMED && `and ${count(documents.length - NAMED, "other")}`,
        ),
      ),
      replaced && h("span.badge", "Overruled since"),
      run.actions && button("Undo", () => run.actions.forget(correction), "quiet"),
    );
  }

  const list = h("ul.members");
  return h(
    ".stage",
    h(
      ".page.stack",
      h("p.muted", "The newest come first. They hold when documents are added or the run is cut again."),
      h(".card", list, inStretches(list, run.corrections.toReversed(), row)),
    ),
  );
}
