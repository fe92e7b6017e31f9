// In a run of everyone: who shares a name, and who appears with whom.
import { count, h, number } from "../dom.js";
import { settle } from "../graph/layout.js";
import { GraphView } from "../graph/view.js";
import { inStretches, section } from "../parts.js";
import { go } from "../shell.js";
import { entityLink } from "./pieces.js";

const MOST_DRAWN = 70;
const LINKS_EACH = 3;

/** For each entity, those of its name, itself among them. A pile holds a whole surname. */
export function namesakesOf(run) {
  const nameOf = ({ pile, id, name }) => `${pile ?? id} ${name?.split(" ")[0].toLowerCase()}`;
  const groups = Map.groupBy(run.entities, nameOf);
  return (entity) => groups.get(nameOf(entity));
}

/** Each other entity, with the number of documents that name both, the most first. */
function companions(entity) {
  const shared = new Map();
  for (const document of new Set(entity.members.map(({ document }) => document))) {
    for (const other of new Set(document.bearers.map((bearer) => bearer.entity))) {
      if (other !== entity) shared.set(other, (shared.get(other) ?? 0) + 1);
    }
  }
  return [...shared].sort((a, b) => b[1] - a[1]);
}

export function company(run, entity) {
  function ranking(heading, pairs, note) {
    const list = h("ul.ranking");
    const row = ([other, size]) => h("li", entityLink(run, other), h("span.figure.muted", note(size)));
    return pairs.length > 0 && section(heading, list, inStretches(list, pairs, row, 30, 8));
  }
  const namesakes = namesakesOf(run)(entity).filter((other) => other !== entity);
  const parts = [
    ranking(
      "Namesakes",
      namesakes.map((other) => [other, other.documents.length]),
      (size) => count(size, "document"),
    ),
    ranking("Appears with", companions(entity), (size) => `in ${number(size)}`),
  ].filter(Boolean);
  return parts.length > 0 && h(".card.padded.columns", parts);
}

export function companyMap(run, entities) {
  const nodes = new Map(
    entities.slice(0, MOST_DRAWN).map((entity) => [
      entity,
      {
        label: entity.name ?? entity.label,
        tip: `${entity.label} · ${count(entity.documents.length, "document")}`,
        radius: 5 + 2 * Math.log2(entity.documents.length),
        colour: entity.colour,
        open: () => go(run.entityAt(entity)),
      },
    ]),
  );
  const edges = new Map();
  for (const [entity, source] of nodes) {
    for (const [other, shared] of companions(entity)
      .filter(([other]) => nodes.has(other))
      .slice(0, LINKS_EACH)) {
      const weight = shared / Math.max(entity.documents.length, other.documents.length);
      edges.set(String([entity.id, other.id].sort()), {
        source,
        target: nodes.get(other),
        weight,
        colour: "var(--muted)",
      });
    }
  }
  settle([...nodes.values()], [...edges.values()], { repulsion: 300, gravity: 0.08 });
  const shown = entities.length > MOST_DRAWN ? `The ${MOST_DRAWN} who are named most. ` : "";
  const view = new GraphView("Who appears with whom", `${shown}Lines join each to those that it appears with most.`);
  view.show([...nodes.values()], [...edges.values()]);
  return view.element;
}
