// An interactive graph in SVG. Zooming spreads the nodes out, while marks and labels keep their size.
import { fill, h, set, shorten, svg } from "../dom.js";
import { followGestures } from "./gestures.js";
import { boxAround, overlap, placeLabels, textWidth } from "./labels.js";
import { hull } from "./layout.js";

const MARGIN = { x: 80, y: 66 };
const HULL_PADDING = 24;
const MOST_STRETCH = 1.5;
const KEYS = "Arrow keys go from node to node, Enter opens one, Shift and arrows pan, plus and minus zoom.";
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Nodes are { label, tip, x, y, radius, colour, kind, quiet, insists, open }, the most important first.
 * Edges are { source, target, weight, colour, faint, directed }, and groups { label, colour, nodes, href }.
 */
export class GraphView {
  nodes = [];
  edges = [];
  groups = [];
  camera = { x: 0, y: 0, scaleX: 1, scaleY: 1 };
  frame = { width: 0, height: 0 };

  constructor(label, legend) {
    this.canvas = svg("svg", { role: "group", "aria-label": `${label}. ${KEYS}` });
    this.tip = h(".tip", { hidden: true });
    const control = (text, name, onclick) =>
      h("button", { type: "button", "aria-label": name, title: name, onclick }, text);
    const controls = h(
      ".zoom",
      control("+", "Zoom in", () => this.zoom(1.4)),
      control("−", "Zoom out", () => this.zoom(1 / 1.4)),
      control("⤢", "Fit the graph", () => this.fit()),
    );
    this.element = h(".graph", this.canvas, controls, h(".legend", legend), this.tip);
    this.listen();
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  show(nodes, edges, groups = []) {
    const focused = this.nodes.find((node) => node.mark === document.activeElement);
    Object.assign(this, { nodes, edges, groups });
    for (const group of groups) {
      const style = { "--colour": group.colour };
      group.text = shorten(group.label, groups.length > 5 ? 38 : 60);
      group.width = textWidth(group.text, "650 13px");
      group.shape = svg("path.hull", { style, "stroke-width": 2 * HULL_PADDING });
      group.heading = svg("a.heading", { style, href: group.href, tabindex: -1 }, svg("text", group.text));
    }
    for (const edge of edges) {
      edge.line = svg(edge.faint ? "path.edge.faint" : "path.edge", {
        style: { "--weight": edge.weight ?? 0.4, "--colour": edge.colour ?? "var(--faint)" },
      });
    }
    nodes.forEach((node, index) => this.mark(node, node === focused || (!focused && !index)));
    fill(
      this.canvas,
      groups.map((group) => group.shape),
      edges.map((edge) => edge.line),
      nodes.map((node) => node.mark).reverse(),
      groups.map((group) => group.heading),
    );
    focused?.mark.focus({ preventScroll: true });
    this.highlight(null);
    this.fit();
  }

  mark(node, reachable) {
    const text = shorten(node.label, 34);
    node.width = textWidth(text);
    node.caption = svg("text", text);
    node.mark = svg(
      `g.node.${node.kind ?? "plain"}`,
      {
        role: "button",
        tabindex: reachable ? 0 : -1,
        "aria-label": node.label,
        style: { "--colour": node.colour },
        onclick: () => this.dragged || node.open?.(),
        onpointerenter: () => this.highlight(node),
        onpointerleave: () => this.highlight(null),
      },
      svg("circle.target", { r: node.radius + 5 }),
      svg("circle.shape", { r: node.radius }),
      node.caption,
    );
  }

  place = ({ x, y }) => ({ x: x * this.camera.scaleX + this.camera.x, y: y * this.camera.scaleY + this.camera.y });

  fit() {
    const { width, height } = (this.frame = this.element.getBoundingClientRect());
    if (!width || !this.nodes.length) return;
    const [xs, ys] = [this.nodes.map((node) => node.x), this.nodes.map((node) => node.y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const across = Math.max(width - 2 * MARGIN.x, 60) / Math.max(right - left, 200);
    const down = Math.max(height - 2 * MARGIN.y, 60) / Math.max(bottom - top, 200);
    const [scaleX, scaleY] = [Math.min(across, down * MOST_STRETCH), Math.min(down, across * MOST_STRETCH)];
    const [x, y] = [(width - (left + right) * scaleX) / 2, (height - (top + bottom) * scaleY) / 2];
    this.camera = { x, y, scaleX, scaleY, zoom: 1 };
    this.draw();
  }

  zoom(wanted, x = this.frame.width / 2, y = this.frame.height / 2) {
    const { camera } = this;
    const factor = Math.min(Math.max(camera.zoom * wanted, 0.3), 20) / camera.zoom;
    for (const key of ["scaleX", "scaleY", "zoom"]) camera[key] *= factor;
    this.pan((camera.x - x) * (factor - 1), (camera.y - y) * (factor - 1));
  }

  pan(dx, dy) {
    this.camera.x += dx;
    this.camera.y += dy;
    this.tip.hidden = true;
    cancelAnimationFrame(this.pending);
    this.pending = requestAnimationFrame(() => this.draw());
  }

  draw() {
    for (const edge of this.edges) {
      const [from, to] = [this.place(edge.source), this.place(edge.target)];
      set(edge.line, {
        d: edge.directed ? arrow(from, to, edge.target.radius) : `M${from.x} ${from.y}L${to.x} ${to.y}`,
      });
    }
    const taken = [];
    for (const group of this.groups) this.drawGroup(group, taken);
    const marks = this.nodes.map((node) => {
      const width = node.quiet && this.camera.zoom < 1.9 ? 0 : node.width;
      return { ...this.place(node), radius: node.radius, width, insists: node.insists };
    });
    placeLabels(marks, taken, this.frame).forEach((offset, index) => {
      const node = this.nodes[index];
      set(node.mark, { transform: `translate(${marks[index].x} ${marks[index].y})` });
      set(node.caption, { x: offset?.dx ?? 0, y: offset?.dy ?? node.radius + 11, class: !offset && "crowded" });
    });
  }

  drawGroup(group, taken) {
    const corners = hull(group.nodes.map(this.place));
    set(group.shape, { d: `M${corners.map(({ x, y }) => `${x} ${y}`).join("L")}Z` });
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const middle = (Math.min(...xs) + Math.max(...xs)) / 2;
    const edge = group.width / 2 + 8;
    const visible = middle > 0 && middle < this.frame.width;
    const x = visible ? Math.min(Math.max(middle, edge), this.frame.width - edge) : middle;
    const free = (y) => !taken.some((other) => overlap(boxAround(x, y, group.width + 8), other));
    const y = [Math.min(...ys) - HULL_PADDING - 11, Math.max(...ys) + HULL_PADDING + 11].find(free);
    set(group.heading, { transform: `translate(${x} ${y ?? 0})`, visibility: y === undefined && "hidden" });
    if (y !== undefined) taken.push(boxAround(x, y, group.width + 8));
  }

  highlight(node) {
    const near = new Set([node]);
    for (const edge of this.edges) {
      const touches = edge.source === node || edge.target === node;
      edge.line.classList.toggle("near", touches);
      if (touches) near.add(edge.source).add(edge.target);
    }
    for (const other of this.nodes) other.mark.classList.toggle("near", near.has(other));
    this.canvas.classList.toggle("pointing", Boolean(node));
    this.tip.hidden = !node;
    if (!node) return;
    const { x, y } = this.place(node);
    fill(this.tip, h("strong", shorten(node.label, 90)), node.tip && h("span", node.tip));
    const left = Math.max(Math.min(x - this.tip.offsetWidth / 2, this.frame.width - this.tip.offsetWidth - 8), 8);
    const above = y - node.radius - this.tip.offsetHeight - 10;
    set(this.tip, { style: { left: `${left}px`, top: `${above > 4 ? above : y + node.radius + 22}px` } });
  }

  listen() {
    followGestures(this);
    const focusedNode = (event) => this.nodes.find((node) => node.mark === event.target);
    set(this.element, {
      onfocusin: (event) => event.target.matches(":focus-visible") && this.highlight(focusedNode(event)),
      onfocusout: () => this.highlight(null),
      onkeydown: (event) => this.press(event, focusedNode(event)),
    });
  }

  press(event, node) {
    const direction = DIRECTIONS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "+" || event.key === "=") this.zoom(1.4);
    else if (event.key === "-") this.zoom(1 / 1.4);
    else if (event.key === "0") this.fit();
    else if (direction && (event.shiftKey || !node)) this.pan(-60 * direction[0], -60 * direction[1]);
    else if (direction) this.step(node, direction[0] + direction[1]);
    else if (node && (event.key === "Enter" || event.key === " ")) node.open?.();
    else return;
    event.preventDefault();
  }

  step(from, by) {
    const next = this.nodes.at((this.nodes.indexOf(from) + by) % this.nodes.length);
    const { x, y } = this.place(next);
    const { width, height } = this.frame;
    if (x < 0 || y < 0 || x > width || y > height) this.pan(width / 2 - x, height / 2 - y);
    set(from.mark, { tabindex: -1 });
    set(next.mark, { tabindex: 0 }).focus({ preventScroll: true });
  }
}

/** A line whose head stops short of the node that it points to. */
function arrow(from, to, radius) {
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  const back = ({ x, y }, distance, turn = 0) => ({
    x: x + distance * Math.cos(angle + turn),
    y: y + distance * Math.sin(angle + turn),
  });
  const tip = back(to, radius + 3);
  const [start, end, left, right] = [from, tip, back(tip, 8, 0.45), back(tip, 8, -0.45)].map(({ x, y }) => `${x} ${y}`);
  return `M${start}L${end}M${left}L${end}L${right}`;
}

export const legendKey = (kind, text, colour = "var(--muted)") =>
  h("span", h(`span.key.${kind}`, { style: { "--colour": colour } }), text);
