// Entities: their list, beside the run's graph or one entity's profile.
import { h, number } from "../dom.js";
import { bar, dot } from "../parts.js";
import { filteredList } from "./filtered.js";
import { runMap } from "./map.js";
import { profileView } from "./profile.js";

export function entitiesView(run, query) {
  const chosen = run.entities.find(({ id }) => id === query.entity);
  if (query.entity && !chosen) throw new Error("This entity is gone; a correction may have merged it with another.");
  const topics = ({ profile }) =>
    profile.concepts?.length ? profile.concepts.map(({ title }) => title) : (profile.words ?? []);

  function item(entity) {
    const size = entity.members.length;
    const link = { href: run.entityAt(entity), "aria-current": entity === chosen && "true", "data-key": entity.id };
    return h(
      "a.item.entity",
      link,
      h(".row", dot(entity.colour), h("strong.lines.grow", entity.label), h("span.figure", number(size))),
      h(".line.muted", size > 1 ? topics(entity).slice(0, 6).join(" · ") : entity.members[0].label),
      size > 1 && bar(size / run.entities[0].members.length, entity.colour),
    );
  }

  const wordsOf = (entity) => [entity.label, entity.id, ...topics(entity)];
  const list = filteredList({
    what: "entities",
    items: run.entities,
    wordsOf,
    render: item,
    current: chosen,
    key: run.at(),
  });
  return h(
    ".split",
    h("nav.panel.listing", { "aria-label": "Entities" }, list),
    h(".stage", chosen ? profileView(run, chosen) : runMap(run)),
  );
}
