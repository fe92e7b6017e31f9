// Entities: their list, beside the run's graph or one entity's profile.
import { h, number } from "../dom.js";
import { bar, dot, empty } from "../parts.js";
import { companyMap, namesakesOf } from "./company.js";
import { filteredList } from "./filtered.js";
import { runMap } from "./map.js";
import { selections } from "./pieces.js";
import { profileView } from "./profile.js";

// The selection outlasts the view, since links to an entity do not carry it.
const shown = new Map();

export function entitiesView(run, query) {
  const chosen = run.entity(query.entity);
  if (query.entity && !chosen) throw new Error("This entity is gone: a correction moved all of its documents.");
  if (!run.entities.length) {
    const aside = h("a.button", { href: run.at("documents") }, "See why");
    return empty("Nobody was found", "Every document is set aside.", aside);
  }
  const namesakes = run.everyone && namesakesOf(run);
  const choices = {
    all: ["All", () => true],
    person: ["People", ({ kind }) => kind === "person"],
    organisation: ["Organisations", ({ kind }) => kind === "organisation"],
    place: ["Places", ({ kind }) => kind === "place"],
    namesakes: ["With namesakes", (entity) => namesakes(entity).length > 1],
  };
  if (run.everyone && Object.hasOwn(choices, query.show)) shown.set(run.id, query.show);
  const show = shown.get(run.id) ?? "all";
  const items = run.entities.filter(choices[show][1]);
  const topics = ({ profile }) =>
    profile.concepts?.length ? profile.concepts.map(({ title }) => title) : (profile.words ?? []);

  function item(entity) {
    const size = entity.documents.length;
    const link = { href: run.entityAt(entity), "aria-current": entity === chosen && "true", "data-key": entity.id };
    return h(
      "a.item.entity",
      link,
      h(
        ".row",
        dot(entity.colour),
        h("strong.lines.grow", entity.label),
        entity.members.some(({ added }) => added) &&
          h("span.badge.running", `+${entity.members.filter(({ added }) => added).length}`),
        h("span.figure", number(size)),
      ),
      h(".line.muted", (size > 1 && topics(entity).slice(0, 6).join(" · ")) || entity.members[0].label),
      size > 1 && bar(size / run.entities[0].members.length, entity.colour),
    );
  }

  const wordsOf = (entity) => [entity.label, entity.id, entity.name, ...entity.aliases, ...topics(entity)];
  const list = filteredList({ what: "entities", items, wordsOf, render: item, current: chosen, key: run.at() });
  const kinds = run.everyone && selections(choices, run.entities, show, (name) => run.at("", { show: name }));
  return h(
    ".split",
    h("nav.panel.listing", { "aria-label": "Entities" }, kinds, list),
    h(".stage", chosen ? profileView(run, chosen) : run.everyone ? companyMap(run, items) : runMap(run)),
  );
}
