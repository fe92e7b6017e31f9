// The graph of a run: documents, grouped by entity, and the concepts that they mention.
import { count, h, number } from "../dom.js";
import { pack, settle, spiral } from "../graph/layout.js";
import { GraphView, legendKey } from "../graph/view.js";
import { address, go } from "../shell.js";
import { ALONE } from "./model.js";

const MOST_ENTITIES = 16;
const MOST_DOCUMENTS = 260;
const MOST_ALONE = 40;
const ROOM = 17;

export function runMap(run) {
  const shared = run.entities.filter(({ members }) => members.length > 1).slice(0, MOST_ENTITIES);
  const alone = run.entities.filter(({ members }) => members.length === 1).map(({ members }) => members[0]);
  const share = Math.min(MOST_DOCUMENTS / shared.reduce((sum, { members }) => sum + members.length, 0), 1);
  const concepts = new Map();
  const groups = shared.map((entity) => {
    const members = evenly(entity.members, Math.max(Math.round(entity.members.length * share), 2));
    const wanted = Math.round((isSmall(run) ? 2.5 : 1.6) * Math.sqrt(members.length));
    const own = (entity.profile.concepts ?? [])
      .filter(({ title }) => !concepts.has(title) && members.some((member) => member.concepts.includes(title)))
      .slice(0, wanted)
      .map((concept, rank) => conceptNode(run, entity, concept, rank));
    for (const node of own) concepts.set(node.label, node);
    const nodes = [...own, ...members.map((member) => documentNode(run, member))];
    return { label: entity.label, colour: entity.colour, href: run.entityAt(entity), nodes };
  });
  if (alone.length) {
    const nodes = alone.slice(0, MOST_ALONE).map((document) => ({ ...documentNode(run, document), fixed: true }));
    groups.push({
      label: `${number(alone.length)} on ${alone.length > 1 ? "their" : "its"} own`,
      colour: ALONE,
      nodes,
    });
  }
  const edges = arrange(groups, concepts);
  const nodes = groups.flatMap((group) => group.nodes).sort((a, b) => a.rank - b.rank);
  const drawn = nodes.length - concepts.size;
  const view = new GraphView(`The documents about ${run.name} and their concepts`, [
    legendKey("filled", "Document"),
    run.bearers.some(({ doubtful }) => doubtful) && legendKey("doubtful", "Doubtful"),
    concepts.size > 0 && legendKey("concept", "Concept"),
    drawn < run.bearers.length && h("span", `A sample of ${count(drawn, "document")}; the list has them all.`),
  ]);
  view.show(nodes, edges, groups);
  return view.element;
}

const isSmall = (run) => run.bearers.length <= 30;

const evenly = (items, size) => Array.from({ length: size }, (_, at) => items[Math.floor((at * items.length) / size)]);

function documentNode(run, document) {
  const quiet = !isSmall(run);
  return {
    label: document.label,
    tip: `${document.entity.label} · confidence ${document.confidence.toFixed(2)}`,
    kind: document.doubtful ? "doubtful" : "document",
    radius: quiet ? 5.5 : 8,
    colour: document.entity.colour,
    rank: quiet ? 100 : 2.5,
    room: quiet ? 1 : 2.6,
    quiet,
    mentions: document.concepts,
    open: () => go(run.documentAt(document)),
  };
}

function conceptNode(run, entity, { title, count: documents }, rank) {
  return {
    label: title,
    tip: `In ${documents} of this entity's ${count(entity.members.length, "document")}`,
    kind: "concept",
    radius: 4,
    colour: entity.colour,
    rank,
    room: isSmall(run) ? 2.6 : 1.7,
    insists: rank < 2 && !isSmall(run),
    open: () => go(run.source.explorable ? address("explore", { title }) : run.entityAt(entity)),
  };
}

/** Each group settles by itself, and then the groups are packed. Gives the edges. */
function arrange(groups, concepts) {
  const edges = [];
  for (const { nodes } of groups) {
    const members = new Set(nodes);
    const own = nodes.flatMap((source) =>
      (source.mentions ?? [])
        .filter((title) => concepts.has(title))
        .map((title) => {
          const target = concepts.get(title);
          const inside = members.has(target);
          return {
            source,
            target,
            inside,
            length: source.quiet ? 45 : 70,
            strength: 0.35,
            weight: inside ? 0.3 : 0,
            colour: inside ? source.colour : null,
            faint: !inside,
          };
        }),
    );
    nodes.forEach((node, at) => Object.assign(node, spiral(at, node.fixed ? 11 : ROOM)));
    settle(
      nodes,
      own.filter(({ inside }) => inside),
      { repulsion: 32, gravity: 0.06 },
    );
    edges.push(...own);
  }
  const radii = groups.map(({ nodes }) => Math.max(...nodes.map(({ x, y }) => Math.hypot(x, y)), 20));
  const gap = groups.length > 4 ? 24 + 0.09 * Math.hypot(...radii) : 34;
  pack(radii.map((radius) => radius + gap)).forEach((centre, at) => {
    for (const node of groups[at].nodes) Object.assign(node, { x: node.x + centre.x, y: node.y + centre.y });
  });
  return edges;
}
