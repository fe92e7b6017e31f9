// The dendrogram, with a slider for the cut.
import { colour, count, fill, h, set, shorten, svg } from "../dom.js";
import { button, empty } from "../parts.js";
import { remember } from "../shell.js";
import { ALONE } from "./model.js";

const MOST_ROWS = 400;
const ROW = 17;
const ROUNDING = 1e-6;
const PAUSE = 200;

export function dendrogramView(run, query) {
  if (!run.dendrogram) return empty("No dendrogram", `The method ${run.method} made none for these documents.`);
  const { merges, leaves } = run.dendrogram;
  const present = run.dendrogram.cut ?? 0;
  const nodes = tree(run);
  const top = Math.min(Math.ceil(20 * Math.max(merges[0][2], present) + 0.01) / 20, 1);
  const across = (similarity) => `${(100 * Math.max(similarity, 0)) / top}%`;
  const rows = layOut(nodes, top);
  const [branches, labels, line] = [svg("g"), h(".leaves"), svg("line.cut", { y2: "100%" })];
  const drawn = nodes.filter((node) => node.y !== undefined);
  fill(
    branches,
    drawn.map((node) => (node.mark = branch(node, across))),
  );
  fill(
    labels,
    rows.map((node) => (node.label = leafLabel(run, node))),
  );

  const inTree = new Set(leaves);
  const outside = run.entities.filter(({ ties }) => !ties.some(({ key }) => inTree.has(key)));
  const asked = parseFloat(query.cut);
  const slider = h("input", {
    type: "range",
    min: 0,
    max: top,
    step: 0.001,
    "aria-label": "The cut",
    "data-key": "cut",
  });
  const outcome = h("p.grow", { role: "status" });
  let threshold, timer;
  const wasCut = run.corrections.findLast(({ kind }) => kind === "cut")?.threshold != null;
  const restore = run.actions && wasCut && button("Restore the first cut", () => run.actions.recut(null));
  const apply = run.actions && button("Apply this cut", () => run.actions.recut(threshold), "primary");

  function cut(value) {
    threshold = slider.value = value;
    const groups = colourGroups(nodes, value);
    for (const node of drawn)
      set(node.mark, { style: { "--colour": node.colour ?? "var(--faint)", "--stem": node.stem } });
    for (const node of rows) set(node.label, { style: { "--colour": node.colour ?? "var(--faint)" } });
    set(line, { x1: across(value), x2: across(value) });
    if (apply) apply.disabled = value === present;
    clearTimeout(timer);
    if (value === present)
      return tell(
        "Now",
        run.entities.map(({ ties }) => ties.length),
      );
    const sizes = [...groups.map(({ size }) => size), ...outside.map(({ ties }) => ties.length)];
    if (!run.corrections.length && !run.batches) return tell(`At ${value.toFixed(3)}`, sizes);
    if (!run.actions) return tell(`At ${value.toFixed(3)}, without the corrections`, sizes);
    // Only the engine knows where corrections and later documents would go.
    fill(outcome, h("strong", `At ${value.toFixed(3)}: …`));
    timer = setTimeout(() => foresee(value), PAUSE);
  }

  async function foresee(value) {
    try {
      const { entities } = (await run.actions.preview({ action: "recut", threshold: value })).run;
      if (value === threshold)
        tell(
          `At ${value.toFixed(3)}, with your corrections`,
          entities.map(({ ties }) => ties.length),
        );
    } catch (error) {
      fill(outcome, error.message);
    }
  }

  function tell(where, sizes) {
    const alone = sizes.filter((size) => size === 1).length;
    fill(
      outcome,
      h("strong", `${where}: ${count(sizes.length, "entity", "entities")}`),
      h("span.muted", alone ? `, ${alone} of them with one document.` : "."),
    );
  }

  set(slider, {
    oninput: () => cut(slider.valueAsNumber),
    onchange: () => remember(run.at("dendrogram", { cut: slider.value })),
  });
  cut(Number.isNaN(asked) ? present : Math.min(Math.max(asked, 0), top));
  const ticks = [0, 1, 2, 3, 4, 5].map((step) => h("span", String(+((step * top) / 5).toFixed(3))));
  return h(
    ".stage",
    { "data-key": "dendrogram" },
    h(
      ".page",
      h(
        ".card.dendrogram",
        h(
          ".controls",
          h(".row", outcome, restore, apply),
          h(
            ".plot",
            h("", slider, h(".ticks", ticks)),
            h(
              "small.muted",
              "Merging stops below this similarity.",
              leaves.length > MOST_ROWS && " Close groups share a row.",
            ),
          ),
        ),
        h(".plot", svg("svg", { height: rows.length * ROW, "aria-hidden": "true" }, branches, line), labels),
      ),
    ),
  );
}

/** The leaves, and then a node for each merge. Larger children come first. */
function tree(run) {
  const nodes = run.dendrogram.leaves.map((id) => ({ size: 1, similarity: Infinity, document: run.bearer(id) }));
  for (const [left, right, similarity] of run.dendrogram.merges) {
    const children = [nodes[left], nodes[right]].sort((a, b) => b.size - a.size);
    nodes.push({ size: children[0].size + children[1].size, similarity, children, document: children[0].document });
    for (const child of children) child.parent = nodes.at(-1);
  }
  return nodes;
}

/** Gives each drawn node its place, and returns those that have a row. A tree may be too deep for recursion. */
function layOut(nodes, top) {
  const forks = nodes.filter(({ children }) => children).slice(1 - MOST_ROWS);
  const open = new Set(forks);
  const rows = [];
  for (const pending = [nodes.at(-1)]; pending.length;) {
    const node = pending.pop();
    if (open.has(node)) pending.push(...node.children.toReversed());
    else rows.push(Object.assign(node, { x: top, y: (rows.length + 0.5) * ROW }));
  }
  for (const node of forks)
    Object.assign(node, { x: node.similarity, y: (node.children[0].y + node.children[1].y) / 2, open: true });
  return rows;
}

function branch({ x, y, parent, children, open }, across) {
  return svg(
    "g",
    svg("line.stem", { x1: across(parent?.x ?? x), x2: across(x), y1: y, y2: y }),
    open && svg("line", { x1: across(x), x2: across(x), y1: children[0].y, y2: children[1].y }),
  );
}

const leafLabel = (run, { document, size }) =>
  h(
    "a.row.unbroken",
    { href: run.documentAt(document), style: { height: `${ROW}px` } },
    h("span.dot"),
    size > 1 && h("strong.whole", `${count(size, "document")}:`),
    h("span.line", shorten(document.label, 80)),
  );

/** Colours the groups that a cut makes, like their entities where it can, and returns them. */
function colourGroups(nodes, threshold) {
  const joined = (node) => node?.similarity >= threshold - ROUNDING;
  const groups = nodes.filter((node) => joined(node) && !joined(node.parent)).sort((a, b) => b.size - a.size);
  const seen = new Set();
  for (const node of nodes) node.colour = undefined;
  groups.forEach((group, at) => {
    const { entity } = group.document;
    group.colour =
      group.size === 1 ? ALONE : seen.has(entity) || entity.colour === ALONE ? colour(at + 3) : entity.colour;
    seen.add(entity);
  });
  for (const node of nodes.toReversed()) {
    if (joined(node.parent)) node.colour = node.parent.colour;
    node.stem = joined(node.parent) ? node.colour : "var(--faint)";
  }
  return groups;
}
