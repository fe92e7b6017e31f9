// One entity: who it seems to be, and its documents.
import { count, fill, h } from "../dom.js";
import { button, dot, inStretches, measure, section } from "../parts.js";
import { byDoubt, typicalOf } from "./model.js";
import { conceptName, flagsOf, kindName } from "./pieces.js";

export function profileView(run, entity) {
  const { actions } = run;
  const { facts = [], concepts = [], categories = [], words = [], summary } = entity.profile;
  const heaviest = Math.max(...concepts.map(({ weight }) => weight), 1e-9);
  const chips = (heading, names) =>
    names.length > 0 && [
      h("dt", heading),
      h(
        "dd.chips",
        names.map((name) => h("span.chip", name)),
      ),
    ];
  const rows = [factRows(run, facts), chips("Words", words), chips("Categories", categories)].flat().filter(Boolean);
  const parts = [
    rows.length > 0 && section("What the documents say", h("dl.facts", rows)),
    concepts.length > 0 &&
      section(
        "Concepts",
        h(
          "ul.ranking",
          concepts.map(({ title, weight }) =>
            h("li", conceptName(run, title), measure(weight, entity.colour, heaviest)),
          ),
        ),
      ),
  ].filter(Boolean);
  return h(
    ".page.stack",
    h("a.back", { href: run.at() }, "← The whole graph"),
    h(
      ".row",
      h(
        ".grow",
        h("h2.row.unbroken", dot(entity.colour), entity.label),
        h(
          "p.muted",
          `${entity.id} · ${count(entity.members.length, "document")}`,
          entity.article && [" · Wikipedia: ", conceptName(run, entity.article)],
        ),
      ),
      actions && button("Rename", () => actions.rename(entity)),
      actions && run.entities.length > 1 && button("Merge with…", () => actions.merge(entity)),
    ),
    summary && h("p", summary),
    parts.length > 0 && h(".card.padded.columns.profile", parts),
    members(run, entity),
  );
}

function factRows(run, facts) {
  const fact = ({ value, passage, document, count: documents }) =>
    h(
      "a.chip",
      { href: run.documentAt({ id: document }), title: passage },
      value,
      documents > 1 && h("small", documents),
    );
  return [...Map.groupBy(facts, ({ kind }) => kind)].map(([kind, values]) => [
    h("dt", kindName(kind)),
    h("dd.chips", values.map(fact)),
  ]);
}

function members(run, entity) {
  const { actions } = run;
  const selected = new Set();
  const typical = typicalOf(entity);
  const splittable = actions && entity.members.length > 1;
  const split = splittable && button("", () => actions.split([...selected], true));

  function update() {
    split.disabled = !selected.size || selected.size === entity.members.length;
    fill(split, selected.size ? `Split ${selected.size} off` : "Tick documents to split them off");
  }

  function row(document) {
    const onchange = ({ target }) => (selected[target.checked ? "add" : "delete"](document.id), update());
    return h(
      "li.member",
      splittable && h("input", { type: "checkbox", "aria-label": `Select ${document.label}`, onchange }),
      h(
        ".grow",
        h(
          ".row.unbroken",
          h("a.strong.line", { href: run.documentAt(document) }, document.label),
          flagsOf(document),
          document === typical && entity.members.length > 2 && h("span.badge", "Most typical"),
        ),
        h(".line.muted", document.excerpt),
      ),
      h(
        "span",
        { title: "Confidence" },
        measure(document.confidence, document.doubtful ? "var(--warning)" : entity.colour),
      ),
      actions && run.entities.length > 1 && button("Move…", () => actions.move(document, !splittable), "quiet"),
    );
  }

  if (split) update();
  const list = h("ul.members");
  return h(
    ".card",
    h(".toolbar", h("h3.grow", "Documents, the doubtful first"), split),
    list,
    inStretches(list, entity.members.toSorted(byDoubt), row),
  );
}
