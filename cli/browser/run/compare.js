// Compare: why two documents are together or apart.
import { h, shorten } from "../dom.js";
import { button, dialog, dot, empty, figures, later, section, wording } from "../parts.js";
import { go } from "../shell.js";
import { alignmentView } from "./alignment.js";
import { filteredList } from "./filtered.js";
import { byDoubt, nearest, rivals } from "./model.js";
import { entityLink, evidence, flagsOf, kindName } from "./pieces.js";
import { documentText, pointAt } from "./text.js";

export function compareView(run, query) {
  const largest = run.entities.find(({ kind }) => !run.everyone || kind === "person") ?? run.entities[0];
  const shakiest = largest?.members.toSorted((a, b) => a.flags.length - b.flags.length || byDoubt(a, b))[0];
  const a = query.a === undefined ? shakiest : run.bearer(query.a);
  const b = query.b === undefined ? a && nearest(run, a) : run.bearer(query.b);
  if (!b) return empty("Nothing to compare", "No two documents bear one name. Add more.");
  const { source } = run;
  const loaded = Promise.all([source.explain(run, a, b), source.document(run, a.id), source.document(run, b.id)]);
  return h(
    ".stage",
    h(
      ".page.stack",
      h(
        ".pair",
        heading(run, a, b, (other) => run.compareAt(other, b)),
        heading(run, b, a, (other) => run.compareAt(a, other)),
      ),
      later(
        loaded.then(([why, ...whole]) => comparison(run, [a, b], whole, why)),
        "Comparing…",
      ),
    ),
  );
}

/** Without a `partner`, the document cannot be changed. */
export function heading(run, document, partner, addressWith) {
  return h(
    ".card.toolbar.side",
    { style: { "--colour": document.entity.colour } },
    h(
      ".grow",
      h("a.strong.line", { href: run.documentAt(document) }, document.label),
      h(
        ".row.unbroken",
        entityLink(run, document.entity),
        flagsOf(document),
        document.label !== document.id && h("small.line.muted", document.id),
      ),
    ),
    partner && button("Change…", () => choose(run, partner, addressWith)),
  );
}

function choose(run, partner, addressWith) {
  let chosen;
  const option = (document) =>
    h(
      "label.row",
      h("input", {
        type: "radio",
        name: "document",
        checked: document === chosen,
        onchange: () => (chosen = document),
      }),
      dot(document.entity.colour),
      h("span.line.grow", document.label),
      h("span.muted", shorten(document.id, 20)),
    );
  const items = rivals(run, partner);
  const wordsOf = ({ label, id, entity }) => [label, id, entity.label];
  dialog("Compare with…", filteredList({ what: "documents", items, wordsOf, render: option }), "Compare", () => {
    if (!chosen) throw new Error("Choose a document first.");
    go(addressWith(chosen));
  });
}

function comparison(run, documents, whole, why) {
  const texts = whole.map((document, side) => {
    const { pairs = [] } = why.alignment?.directions.find(({ source }) => source === document.id) ?? {};
    const related = new Map(pairs.map(({ concept, sr }) => [concept, sr ** 2 || null]));
    return documentText(document, [documents[side]], documents[side].entity.colour, ({ title }) => related.get(title));
  });
  const sides = documents.map(({ id, entity }, side) => ({
    id,
    colour: entity.colour,
    point: (title) => pointAt(texts[side], title),
  }));
  return h(
    ".stack",
    verdict(run, documents, why),
    why.alignment && alignmentView(why.alignment, sides),
    h(".pair", texts),
  );
}

function verdict({ actions }, documents, why) {
  const reason = why.reason.replace(/^(?:Together|Apart)[:,] (.)/, (_, first) => first.toUpperCase());
  const figure = (label, value) => value != null && [label, value.toFixed(3)];
  const grounds = [
    evidence(why.evidence ?? []),
    facts(why.facts),
    chips("Shared words", why.shared_words),
    chips("Shared concepts", why.shared_concepts),
  ].filter(Boolean);
  return h(
    ".card.padded.stack",
    h(
      ".row",
      h(".grow", h("h2", why.together ? "Together" : "Apart"), h("p.muted", wording(reason))),
      actions && [
        button("They are the same", () => actions.same(documents)),
        button("They differ", () => actions.different(documents)),
      ],
    ),
    figures(
      figure("Similarity", why.similarity),
      figure("Their groups meet at", why.merged_at),
      figure("Threshold", why.threshold),
      figure("Concept similarity", why.alignment?.SIM),
    ),
    grounds.length > 0 && h(".columns", grounds),
  );
}

function facts({ agreeing = [], conflicting = [] } = {}) {
  const value = (fact) => h("span", { title: fact.passage }, fact.value);
  const row =
    (badge, text) =>
    ({ kind, a, b }) =>
      h(
        "li",
        h(".grow", h("span.muted", `${kindName(kind)}: `), value(a), a.value !== b.value && [" / ", value(b)]),
        h(badge, text),
      );
  const rows = [
    ...conflicting.map(row("span.badge.failed", "Conflicts")),
    ...agreeing.map(row("span.badge.done", "Agrees")),
  ];
  return rows.length > 0 && section("Facts", h("ul.ranking", rows));
}

const chips = (heading, shared) =>
  shared?.length > 0 &&
  section(
    heading,
    h(
      ".chips",
      shared.slice(0, 30).map((text) => h("span.chip", text)),
    ),
  );
