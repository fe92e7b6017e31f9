// A query's nodes and relationships as a graph.
import { colour, h } from "../dom.js";
import { settle } from "../graph/layout.js";
import { GraphView, legendKey } from "../graph/view.js";
import { address, go } from "../shell.js";
import { captionOf, kindOf } from "./table.js";

const MOST_NODES = 300;
const MOST_EDGES = 2000;

export function asGraph({ nodes, relationships }) {
  const shown = Object.entries(nodes).slice(0, MOST_NODES);
  const kinds = [...new Set(shown.map(([, node]) => kindOf(node)))];
  const marks = new Map(
    shown.map(([id, node]) => {
      const { title } = node.properties;
      const kind = kindOf(node);
      return [
        id,
        {
          label: captionOf(node),
          tip: kind,
          radius: 8,
          colour: colour(kinds.indexOf(kind)),
          open: kind === "Concept" ? () => go(address("explore", { title })) : null,
        },
      ];
    }),
  );
  const drawn = Object.values(relationships)
    .filter((r) => marks.has(r.source) && marks.has(r.target))
    .slice(0, MOST_EDGES);
  const edges = drawn.map(({ source, target }) => ({
    source: marks.get(source),
    target: marks.get(target),
    colour: "var(--muted)",
    directed: true,
  }));
  settle([...marks.values()], edges, { repulsion: 300, gravity: 0.04 });
  const view = new GraphView("The result", [
    kinds.map((kind, at) => legendKey("filled", kind, colour(at))),
    h("span", [...new Set(drawn.map(({ type }) => type))].join(", ")),
    Object.keys(nodes).length > MOST_NODES && h("span", `The first ${MOST_NODES} nodes.`),
  ]);
  view.show([...marks.values()], edges);
  return view.element;
}
