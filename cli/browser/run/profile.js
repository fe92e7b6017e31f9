// One entity: who it seems to be, and its documents.
import { count, fill, h } from "../dom.js";
import { button, buttons, dot, inStretches, later, measure, section, toast } from "../parts.js";
import { company } from "./company.js";
import { byDoubt } from "./model.js";
import { conceptName, flagsOf, kindName, passage } from "./pieces.js";

export function profileView(run, entity) {
  const { actions, source } = run;
  const dossier = () => source.dossier(run, entity).catch((error) => toast(error.message, "bad"));
  const about = [entity.id, entity.kind, count(entity.documents.length, "document"), entity.external_id];
  return h(
    ".page.stack",
    h("a.back", { href: run.at() }, "← The whole graph"),
    h(
      ".row.wraps",
      h(
        ".grow",
        h("h2.row.unbroken", dot(entity.colour), entity.label),
        h("p.muted", about.filter(Boolean).join(" · ")),
      ),
      buttons(
        actions && button("Rename", () => actions.rename(entity)),
        actions && run.entities.length > 1 && button("Merge with…", () => actions.merge(entity)),
        actions && run.everyone && button("Link to…", () => actions.chain(entity)),
        source.dossier && button("Download dossier", dossier),
      ),
    ),
    later(
      source
        .entity(run, entity.id)
        .then((whole) =>
          h(
            ".stack",
            article(run, entity, whole),
            description(run, entity, whole.profile),
            run.everyone && company(run, entity),
            members(run, entity, whole),
          ),
        ),
    ),
  );
}

function article(run, entity, { profile, article_probability: probability, article_chosen: chosen }) {
  const { actions } = run;
  if (!entity.article && !(actions && run.wiki)) return null;
  const unlinked = chosen ? "You said that it has no Wikipedia article." : "No Wikipedia article was found for it.";
  const choose = () => actions.chooseArticle(entity, profile.candidates ?? []);
  return h(
    ".card.toolbar.article",
    entity.article
      ? h(
          ".grow",
          h(
            ".row",
            h("span", "Wikipedia: ", conceptName(run, entity.article)),
            chosen
              ? h("span.badge.done", "Confirmed")
              : probability != null && h("span.muted", `probability ${probability.toFixed(2)}`),
          ),
          profile.summary && h("p.muted", profile.summary),
        )
      : h("p.grow.muted", unlinked),
    actions &&
      buttons(
        entity.article && !chosen && button("Confirm the article", () => actions.article(entity, entity.article)),
        entity.article && button("Remove it", () => actions.article(entity, null)),
        button(entity.article ? "Choose another…" : "Choose one…", choose, "quiet"),
      ),
  );
}

function description(run, entity, { facts = [], concepts = [], categories = [], words = [] }) {
  const heaviest = Math.max(...concepts.map(({ weight }) => weight), 1e-9);
  const chips = (heading, names) =>
    names.length > 0 && [
      h("dt", heading),
      h(
        "dd.chips",
        names.map((name) => h("span.chip", name)),
      ),
    ];
  const names = entity.aliases.length ? [entity.name, ...entity.aliases].filter(Boolean) : [];
  const rows = [
    chips("Written as", names),
    factRows(run, entity, facts),
    chips("Words", words),
    chips("Categories", categories),
  ]
    .flat()
    .filter(Boolean);
  const concept = ({ title, weight }) => h("li", conceptName(run, title), measure(weight, entity.colour, heaviest));
  const parts = [
    rows.length > 0 && section("What the documents say", h("dl.facts", rows)),
    concepts.length > 0 && section("Concepts", h("ul.ranking", concepts.map(concept))),
  ].filter(Boolean);
  return parts.length > 0 && h(".card.padded.columns.profile", parts);
}

function factRows(run, entity, facts) {
  const fact = ({ value, passage, document, count: documents }) =>
    h(
      "a.chip",
      { href: run.at("documents", { id: document, entity: entity.id }), title: passage },
      value,
      documents > 1 && h("small", documents),
    );
  return [...Map.groupBy(facts, ({ kind }) => kind)].map(([kind, values]) => [
    h("dt", kindName(kind)),
    h("dd.chips", values.map(fact)),
  ]);
}

function members(run, entity, { profile, passages }) {
  const { actions } = run;
  const selected = new Set();
  const quoted = new Map(passages);
  const splittable = actions && entity.members.length > 1;
  const split = splittable && button("", () => actions.split([...selected], true));

  function update() {
    split.disabled = !selected.size || selected.size === entity.members.length;
    fill(split, selected.size ? `Split ${selected.size} off` : "Tick documents to split them off");
  }

  function row(bearer) {
    const onchange = ({ target }) => (selected[target.checked ? "add" : "delete"](bearer), update());
    return h(
      "li.member",
      splittable && h("input", { type: "checkbox", "aria-label": `Select ${bearer.label}`, onchange }),
      h(
        ".grow",
        h(
          ".row.unbroken",
          h("a.strong.line", { href: run.documentAt(bearer) }, bearer.label),
          flagsOf(bearer),
          bearer.id === profile.typical && entity.members.length > 2 && h("span.badge", "Most typical"),
        ),
        h(".lines.muted", passage(quoted.get(bearer.key))),
      ),
      h(
        "span",
        { title: "Confidence" },
        measure(bearer.confidence, bearer.doubtful ? "var(--warning)" : entity.colour),
      ),
      actions && run.entities.length > 1 && button("Move…", () => actions.move(bearer, !splittable), "quiet"),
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
