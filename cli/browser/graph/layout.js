// Where nodes go. There is no randomness, so the same graph always looks the same.

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const STEPS = 240;
const WIDENING = 1.7;
const SCREEN_SHAPE = 1.25;
const ANGLES = 36;

export function spiral(index, spacing) {
  const radius = spacing * Math.sqrt(index + 0.5);
  return { x: radius * Math.cos(index * GOLDEN_ANGLE), y: radius * Math.sin(index * GOLDEN_ANGLE) };
}

/**
 * Nodes repel each other, edges pull by their `strength` towards their `length`, and each node is drawn to its
 * `home`. Nodes with a place start from it, and `fixed` ones stay there.
 */
export function settle(nodes, edges, { repulsion = 900, reach = 400, gravity = 0.02 } = {}) {
  const degrees = new Map(nodes.map((node) => [node, 0]));
  for (const edge of edges) for (const end of [edge.source, edge.target]) degrees.set(end, degrees.get(end) + 1);
  nodes.forEach((node, index) => {
    const offset = spiral(index, 8);
    node.x ??= (node.home?.x ?? 0) + offset.x;
    node.y ??= (node.home?.y ?? 0) + offset.y;
    node.vx = node.vy = 0;
  });
  for (let step = 0; step < STEPS; step++) {
    const heat = 0.02 ** (step / STEPS);
    repel(nodes, repulsion * heat, reach);
    for (const edge of edges) pull(edge, degrees, heat);
    for (const node of nodes) {
      const hold = (node.hold ?? gravity) * heat;
      node.vx = 0.6 * (node.vx + ((node.home?.x ?? 0) - node.x) * hold);
      node.vy = 0.6 * (node.vy + ((node.home?.y ?? 0) - node.y) * hold * WIDENING);
      if (node.fixed) continue;
      node.x += node.vx;
      node.y += node.vy;
    }
  }
}

function repel(nodes, force, reach) {
  for (let i = 0; i < nodes.length; i++) {
    const a = nodes[i];
    for (let j = i + 1; j < nodes.length; j++) {
      const b = nodes[j];
      const dx = b.x - a.x || 0.1;
      const dy = b.y - a.y;
      const squared = dx * dx + dy * dy;
      if (squared > reach * reach) continue;
      const push = (force * (a.room ?? 1) * (b.room ?? 1)) / Math.max(squared, 100);
      a.vx -= dx * push;
      a.vy -= dy * push;
      b.vx += dx * push;
      b.vy += dy * push;
    }
  }
}

function pull({ source, target, length = 90, strength = 1 }, degrees, heat) {
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  const distance = Math.hypot(dx, dy) || 1;
  const [from, to] = [degrees.get(source), degrees.get(target)];
  // A hub's many edges each pull less, and move the hub less than its neighbour.
  const amount = (((distance - length) / distance) * heat * strength) / Math.min(from, to);
  const share = from / (from + to);
  target.vx -= dx * amount * share;
  target.vy -= dy * amount * share;
  source.vx += dx * amount * (1 - share);
  source.vy += dy * amount * (1 - share);
}

/** Centres for circles of these radii. Each in turn touches an earlier one, where the whole best fits a screen. */
export function pack(radii) {
  const placed = [];
  for (const radius of radii) {
    const touching = placed.flatMap((other) =>
      Array.from({ length: ANGLES }, (_, step) => {
        const [angle, distance] = [(2 * Math.PI * step) / ANGLES, other.radius + radius + 1];
        return { x: other.x + distance * Math.cos(angle), y: other.y + distance * Math.sin(angle), radius };
      }),
    );
    const free = touching.filter(({ x, y }) =>
      placed.every((other) => Math.hypot(other.x - x, other.y - y) > other.radius + radius),
    );
    const costs = free.map((circle) => extent([...placed, circle]) + 0.1 * awayFrom(placed, circle));
    placed.push(free[costs.indexOf(Math.min(...costs))] ?? { x: 0, y: 0, radius });
  }
  return placed;
}

const awayFrom = (circles, { x, y }) => Math.max(...circles.map((other) => Math.hypot(other.x - x, other.y - y)));

function extent(circles) {
  const span = (axis) =>
    Math.max(...circles.map((c) => c[axis] + c.radius)) - Math.min(...circles.map((c) => c[axis] - c.radius));
  return Math.max(span("x") / SCREEN_SHAPE, span("y"));
}

/** The corners of the convex hull. */
export function hull(points) {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  const turnsLeft = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > 0;
  function half(ordered) {
    const chain = [];
    for (const point of ordered) {
      while (chain.length > 1 && !turnsLeft(chain.at(-2), chain.at(-1), point)) chain.pop();
      chain.push(point);
    }
    return chain;
  }
  return [...half(sorted), ...half(sorted.toReversed())];
}
