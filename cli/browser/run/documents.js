// Documents: the doubtful first, beside one document with its concepts.
import { h, set } from "../dom.js";
import { button, buttons, dot, empty, inStretches, later, measure } from "../parts.js";
import { filteredList } from "./filtered.js";
import { ALONE, byDoubt, nearest } from "./model.js";
import { entityLink, flagsOf, origin, selections, SET_ASIDE } from "./pieces.js";
import { documentText, pointAt } from "./text.js";

const BEARERS_AT_FIRST = 3;
const SELECTIONS = {
  all: ["All", ({ set_aside }) => !set_aside],
  doubtful: ["Doubtful", ({ doubtful }) => doubtful, "Nothing is in doubt"],
  added: ["Just added", ({ added }) => added, "Nothing has been added"],
  aside: ["Set aside", ({ set_aside }) => set_aside, "Nothing is set aside"],
};

export function documentsView(run, query) {
  const asked = query.id === undefined ? null : run.document(query.id);
  const usual = asked?.set_aside || !run.bearers.length ? "aside" : "all";
  const show = Object.hasOwn(SELECTIONS, query.show) ? query.show : usual;
  const ordered = run.documents.filter(SELECTIONS[show][1]).sort(byDoubt);
  const chosen = asked ?? ordered[0];

  function item(document) {
    const [first] = document.bearers;
    const link = { href: run.documentAt(document, query.show), "aria-current": document === chosen && "true" };
    const shade = document.doubtful ? "doubt" : "muted";
    const owners = document.bearers.map(({ entity }) => entity.label).join(" · ");
    return h(
      "a.item",
      { ...link, "data-key": `document ${document.id}` },
      h(
        ".row",
        h("strong.line.grow", document.label),
        first && h(`span.figure.${shade}`, { title: "Confidence" }, document.confidence.toFixed(2)),
      ),
      h(".row", first && [dot(first.entity.colour), h("span.line.muted.grow", owners)], flagsOf(document)),
    );
  }

  const wordsOf = ({ label, id, url, excerpt, bearers, concepts }) => [
    label,
    id,
    url,
    excerpt,
    ...bearers.map(({ entity }) => entity.label),
    ...concepts,
  ];
  const key = run.at("documents", { show });
  const list = filteredList({ what: "documents", items: ordered, wordsOf, render: item, current: chosen, key });
  const next = ordered[ordered.indexOf(chosen) + 1] ?? ordered.find((other) => other !== chosen);
  const onwards = next ? run.documentAt(next, query.show) : key;
  return h(
    ".split",
    h(
      "nav.panel.listing",
      { "aria-label": "Documents, the doubtful first" },
      selections(SELECTIONS, run.documents, show, (name) => run.at("documents", { show: name })),
      list,
    ),
    h(
      ".stage",
      chosen ? documentView(run, chosen, query.entity, onwards) : empty(SELECTIONS[show][2], "Choose another list."),
    ),
  );
}

function documentView(run, document, entity, onwards) {
  const first = (bearer) => bearer.entity.id === entity;
  const bearers = document.bearers.toSorted((a, b) => first(b) - first(a) || byDoubt(a, b));
  const rows = h("");
  const isLast = bearers.filter(({ doubtful }) => doubtful).length < 2;
  const row = (bearer) => bearerRow(run, bearer, isLast ? onwards : location.hash);
  return h(
    ".page.stack",
    h("", h("h2", document.label), h(".row.unbroken.muted", h("span.line.code", document.id), origin(document.url))),
    h(
      ".card",
      document.set_aside
        ? asideRow(run, document)
        : [rows, inStretches(rows, bearers, row, 20, run.everyone ? 1 : BEARERS_AT_FIRST)],
    ),
    later(run.source.document(run, document.id).then((whole) => reading(run, whole, bearers))),
  );
}

const asideRow = ({ actions }, document) =>
  h(
    ".toolbar",
    h("p.grow", h("strong", "Set aside. "), SET_ASIDE[document.set_aside][1]),
    actions && button("Bring back…", () => actions.restore(document)),
  );

function bearerRow(run, bearer, onwards) {
  const { actions } = run;
  const closest = nearest(run, bearer);
  const confirming = { title: "It is in the right entity", "data-key": "confirm" };
  return h(
    ".toolbar",
    h(
      ".grow.row.unbroken",
      entityLink(run, bearer.entity),
      flagsOf(bearer),
      !bearer.reviewed && h("span.muted.whole", `confidence ${bearer.confidence.toFixed(2)}`),
    ),
    buttons(
      closest && h("a.button", { href: run.compareAt(bearer, closest) }, "Compare"),
      actions && [
        !bearer.reviewed &&
          set(
            button("Confirm", () => actions.confirm([bearer], onwards)),
            confirming,
          ),
        run.entities.length > 1 && button("Move…", () => actions.move(bearer)),
        bearer.entity.members.length > 1 && button("Split off", () => actions.split([bearer])),
      ],
    ),
  );
}

function reading(run, document, bearers) {
  const colour = bearers[0]?.entity.colour ?? ALONE;
  const heaviest = Math.max(document.concepts[0]?.weight ?? 0, 1e-9);
  const text = documentText(document, bearers, colour, ({ weight }) => weight / heaviest, run.documentAt);
  if (!document.concepts.length) return h(".reading.alone", text);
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
