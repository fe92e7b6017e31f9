// A concept's most related neighbours, as a graph that grows where the user clicks.
import { download, get } from "../api.js";
import { colour, count, fill, h, number } from "../dom.js";
import { settle } from "../graph/layout.js";
import { GraphView } from "../graph/view.js";
import { toast } from "../parts.js";
import { address, go, advance } from "../shell.js";

const FIRST = 30;
const FURTHER = 10;
const MOST_OPENED = 25;
const LINKS_EACH = 2;
// No title holds this character.
const SEPARATOR = "|";

/** It keeps `query.open`, the expanded concepts, up to date. */
export async function neighbourhood(query) {
  const { title, open } = query;
  const [nodes, edges, opened] = [new Map(), new Map(), []];
  const legend = h("span");
  const view = new GraphView(`The neighbourhood of ${title}`, legend);

  function add(around) {
    const shade = colour(opened.length);
    opened.push(around.title);
    const centre = node(around, shade, nodes.get(around.title));
    Object.assign(centre, { kind: "centre", colour: shade, insists: true, room: 2 });
    centre.tip = `${count(around.total, "neighbour")}${opened.length > 1 ? " · click to start from here" : ""}`;
    for (const other of around.neighbours) {
      node(other, shade, centre).tip ??= `Relatedness to ${around.title}: ${other.relatedness.toFixed(2)}`;
    }
    for (const { source, target, relatedness, spoke } of readableLinks(around)) {
      edges.set(`${source}${SEPARATOR}${target}`, {
        directed: true,
        relatedness,
        source: nodes.get(source),
        target: nodes.get(target),
        weight: spoke ? relatedness : relatedness / 2,
        colour: spoke ? shade : undefined,
        length: spoke ? 260 - 170 * relatedness : 70,
        strength: spoke ? 0.7 : 0.5,
      });
    }
    const ordered = [...nodes.values()].sort((a, b) => Boolean(b.insists) - Boolean(a.insists));
    settle(ordered, [...edges.values()], { repulsion: 420 });
    view.show(ordered, [...edges.values()]);
  }

  function node({ title: label, inlinks }, shade, beside) {
    if (!nodes.has(label)) {
      const place = beside && { x: beside.x + Math.cos(nodes.size) * 30, y: beside.y + Math.sin(nodes.size) * 30 };
      const radius = 5 + 2.2 * Math.log10(1 + inlinks);
      nodes.set(label, { label, inlinks, radius, colour: shade, open: () => expand(label), ...(beside?.x && place) });
    }
    return nodes.get(label);
  }

  async function expand(label) {
    if (opened.includes(label) || opened.length > MOST_OPENED) return go(address("explore", { title: label }));
    try {
      const around = await get("neighbours", { title: label, limit: FURTHER });
      if (opened.includes(label) || !view.element.isConnected) return;
      add(around);
      query.open = opened.slice(1).join(SEPARATOR);
      advance(address("explore", { title, open: query.open }));
    } catch (error) {
      toast(error.message, "bad");
    }
  }

  const further = (open ? open.split(SEPARATOR) : []).slice(0, MOST_OPENED);
  const all = await Promise.all(
    [title, ...further].map((label, at) => get("neighbours", { title: label, limit: at ? FURTHER : FIRST })),
  );
  all.forEach(add);
  const { total } = all[0];
  const shown =
    total > FIRST ? `The ${FIRST} most related of ${number(total)} neighbours.` : `${count(total, "neighbour")}.`;
  fill(legend, `${shown} Arrows are links; thicker ones are more related. Click a concept to expand it.`);
  const drawing = () => ({
    name: title,
    inlinks: [...nodes.values()].map(({ label, inlinks }) => [label, inlinks]),
    links: [...edges.values()].map((e) => ({
      source: e.source.label,
      target: e.target.label,
      relatedness: e.relatedness,
    })),
  });
  return { element: view.element, download: () => download("graphml", {}, drawing()) };
}

/** Among a hub's neighbours nearly all link to each other, so each keeps only its strongest links. */
function readableLinks({ title, links }) {
  const kept = new Map();
  const pairs = new Set();
  return links
    .toSorted((a, b) => b.relatedness - a.relatedness)
    .map((link) => ({ ...link, spoke: link.source === title || link.target === title }))
    .filter(({ source, target, spoke }) => {
      if (spoke || pairs.has(`${target}${SEPARATOR}${source}`)) return true;
      if (Math.min(kept.get(source) ?? 0, kept.get(target) ?? 0) >= LINKS_EACH) return false;
      pairs.add(`${source}${SEPARATOR}${target}`);
      for (const end of [source, target]) kept.set(end, (kept.get(end) ?? 0) + 1);
      return true;
    });
}
