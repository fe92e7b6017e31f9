// Two documents' concepts side by side, each joined to its best match, as in Han & Zhao's figures 4 and 5.
import { fill, h, set, svg } from "../dom.js";
import { button } from "../parts.js";

const FIRST_PAIRS = 12;
const MORE_PAIRS = 30;
const ROW = 32;

/** `sides` are the left and the right document, as { id, colour, point(title) }. */
export function alignmentView({ directions }, sides) {
  const body = h("");
  const tabs = directions.map((direction) => {
    const forward = direction.source === sides[0].id;
    const label = `${forward ? "Left to right" : "Right to left"}${direction.SR == null ? "" : `: ${direction.SR.toFixed(3)}`}`;
    return button(label, ({ target }) => {
      for (const tab of tabs) set(tab, { "aria-pressed": String(tab === target) });
      show(direction, forward, FIRST_PAIRS);
    });
  });

  function show(direction, forward, most) {
    const related = direction.pairs.filter(({ sr }) => sr > 0).sort((a, b) => b.share - a.share);
    const more = button(
      `Show more (${related.length - most} left)`,
      () => {
        show(direction, forward, most + MORE_PAIRS);
        body.querySelector(".more")?.focus({ preventScroll: true });
      },
      "more",
    );
    fill(
      body,
      related.length ? figure(related.slice(0, most), forward, sides) : h("p.muted", "No concepts match."),
      related.length > most && more,
    );
  }

  tabs[0].click();
  return h(
    ".card.padded.stack",
    h(
      ".row.between",
      h(
        "",
        h("h3", "Aligned concepts"),
        h("p.muted", "Each concept, with its weight, points to the most related one in the other document."),
      ),
      h(".switch", tabs),
    ),
    body,
  );
}

function figure(pairs, forward, sides) {
  const groups = [...Map.groupBy(pairs, ({ aligned }) => aligned).values()];
  const rows = groups.flat();
  const [from, to] = forward ? sides : sides.toReversed();
  const cell = (side, title, weight, row, span) =>
    h(
      "button.aligned",
      {
        type: "button",
        onclick: () => side.point(title),
        title: "Find it in the text",
        style: {
          "--colour": side.colour,
          "grid-row": `${row + 1} / span ${span}`,
          "grid-column": side === sides[0] ? 1 : 3,
        },
      },
      h("span.line", title),
      h("span.figure.muted", weight.toFixed(2)),
    );
  const lines = [];
  const cells = groups.map((group) => {
    const first = rows.indexOf(group[0]);
    lines.push(group.map((pair, at) => link(pair, first + at + 0.5, first + group.length / 2, forward)));
    return [
      group.map((pair, at) => cell(from, pair.concept, pair.weight, first + at, 1)),
      cell(to, group[0].aligned, group[0].aligned_weight, first, group.length),
    ];
  });
  const size = { width: 240, height: rows.length * ROW, style: { "grid-row": `1 / span ${rows.length}` } };
  return h(".alignment", { style: { "grid-auto-rows": `${ROW}px` } }, cells, svg("svg", size, lines));
}

function link({ concept, aligned, sr }, fromRow, toRow, forward) {
  const [y1, y2] = [fromRow * ROW, toRow * ROW];
  const x = (distance) => (forward ? distance : 240 - distance);
  return svg(
    "g",
    { style: { "--weight": sr } },
    svg("title", `${concept} to ${aligned}: relatedness ${sr.toFixed(3)}`),
    svg("path.link", { d: `M${x(46)} ${y1}C${x(140)} ${y1} ${x(140)} ${y2} ${x(228)} ${y2}` }),
    svg("path.head", { d: `M${x(228)} ${y2 - 5}L${x(237)} ${y2}L${x(228)} ${y2 + 5}Z` }),
    svg("text", { x: x(24), y: y1 }, sr.toFixed(2)),
  );
}
