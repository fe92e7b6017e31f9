// Entities: their list, beside the run's graph or one entity's profile.
import { fill, h, number } from "../dom.js";
import { bar, dot, inStretches } from "../parts.js";
import { runMap } from "./map.js";
import { filterBox, matches } from "./pieces.js";
import { profileView } from "./profile.js";

const STRETCH = 60;

export function entitiesView(run, query) {
  const chosen = run.entities.find(({ id }) => id === query.entity);
  if (query.entity && !chosen) throw new Error("This entity is gone; a correction may have merged it with another.");
  const place = h(".list", { "data-key": "entities" });
  const topics = ({ profile }) =>
    profile.concepts?.length ? profile.concepts.map(({ title }) => title) : (profile.words ?? []);

  function item(entity) {
    const size = entity.members.length;
    const link = { href: run.entityAt(entity), "aria-current": entity === chosen && "true", "data-key": entity.id };
    return h(
      "a.item.entity",
      link,
      h(".row", dot(entity.colour), h("strong.line.grow", entity.label), h("span.figure", number(size))),
      h(".line.muted", size > 1 ? topics(entity).slice(0, 6).join(" · ") : entity.members[0].label),
      size > 1 && bar(size / run.entities[0].members.length, entity.colour),
    );
  }

  function show(text) {
    const found = run.entities.filter((entity) => matches(text, entity.label, entity.id, ...topics(entity)));
    const list = h("");
    fill(
      place,
      list,
      inStretches(list, found, item, STRETCH, Math.min(found.indexOf(chosen), 2000) + STRETCH),
      !found.length && h("p.padded.muted", "No entity matches. Try another word."),
    );
  }

  const filter = filterBox("Filter the entities", show, run.at());
  return h(
    ".split",
    h("nav.panel.listing", { "aria-label": "Entities" }, h(".filter", filter), place),
    h(".stage", chosen ? profileView(run, chosen) : runMap(run)),
  );
}
