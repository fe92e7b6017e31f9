// Documents: the doubtful first, beside one document with its concepts.
import { h, set } from "../dom.js";
import { button, dot, inStretches, later, measure } from "../parts.js";
import { filteredList } from "./filtered.js";
import { byDoubt, nearest, typicalOf } from "./model.js";
import { entityLink, flagsOf, origin } from "./pieces.js";
import { markedText, pointAt } from "./text.js";

const CONFIRM = { title: "Keep it in this entity, and go to the next document", "data-key": "confirm" };

export function documentsView(run, query) {
  const ordered = run.documents.toSorted(byDoubt);
  const chosen = query.id === undefined ? ordered[0] : run.document(query.id);

  function item(document) {
    const link = { href: run.documentAt(document), "aria-current": document === chosen && "true" };
    return h(
      "a.item",
      { ...link, "data-key": `document ${document.id}` },
      h(
        ".row",
        h("strong.line.grow", document.label),
        h(
          `span.figure.${document.doubtful ? "doubt" : "muted"}`,
          { title: "Confidence" },
          document.confidence.toFixed(2),
        ),
      ),
      h(".row", dot(document.entity.colour), h("span.line.muted.grow", document.entity.label), flagsOf(document)),
    );
  }

  const wordsOf = ({ label, id, url, excerpt, entity, concepts }) => [
    label,
    id,
    url,
    excerpt,
    entity.label,
    ...concepts,
  ];
  const key = run.at("documents");
  const list = filteredList({ what: "documents", items: ordered, wordsOf, render: item, current: chosen, key });
  return h(
    ".split",
    h("nav.panel.listing", { "aria-label": "Documents, the doubtful first" }, list),
    h(".stage", documentView(run, chosen, ordered[ordered.indexOf(chosen) + 1] ?? chosen)),
  );
}

function documentView(run, document, next) {
  const { actions } = run;
  const { entity } = document;
  const closest = nearest(run, document);
  const fellow = [typicalOf(entity), ...entity.members].find((other) => other !== document);
  return h(
    ".page.stack",
    h("", h("h2", document.label), h(".row.unbroken.muted", h("span.line.code", document.id), origin(document.url))),
    h(
      ".card.toolbar",
      h(
        ".grow.row.unbroken",
        entityLink(run, entity),
        flagsOf(document),
        h("span.muted.whole", `confidence ${document.confidence.toFixed(2)}`),
      ),
      closest && h("a.button", { href: run.compareAt(document, closest) }, "Compare with the nearest"),
      actions &&
        fellow &&
        set(
          button("Confirm", () => actions.confirm([document.id, fellow.id], next)),
          CONFIRM,
        ),
      actions && run.entities.length > 1 && button("Move…", () => actions.move(document)),
      actions && fellow && button("Split off", () => actions.split([document.id])),
    ),
    later(run.source.document(run, document.id).then((whole) => reading(whole, entity.colour))),
  );
}

function reading(document, colour) {
  const heaviest = Math.max(document.concepts[0]?.weight ?? 0, 1e-9);
  const text = h(
    "article.card.padded",
    markedText(document, colour, ({ weight }) => weight / heaviest),
  );
  if (!document.concepts.length) return text;
  const list = h("ul.ranking");
  const row = ({ title, weight }) =>
    h(
      "li",
      button(title, () => pointAt(text, title), "link"),
      measure(weight, colour, heaviest),
    );
  return h(
    ".reading",
    text,
    h("aside.card.padded", h("h3", "Concepts, by weight"), list, inStretches(list, document.concepts, row, 30)),
  );
}
