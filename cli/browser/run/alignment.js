// Two documents' concepts side by side, each joined to its best match, as in Han & Zhao's figures 4 and 5.
import { fill, h, set, svg } from "../dom.js";
import { button } from "../parts.js";

const FIRST_PAIRS = 12;
const MORE_PAIRS = 30;
const ROW = 32;
const narrow = matchMedia("(max-width: 560px)");

/** `sides` are the left and the right document, as { id, colour, point(title) }. */
export function alignmentView({ directions }, sides) {
  const body = h("");
  const tabs = directions.map((direction) => {
    const forward = direction.source === sides[0].id;
    const label = `${forward ? "Left to right" : "Right to left"}: ${direction.SR.toFixed(3)}`;
    return button(label, ({ target }) => {
      for (const tab of tabs) set(tab, { "aria-pressed": String(tab === target) });
      show(direction, forward, FIRST_PAIRS);
    });
  });

  function show(direction, forward, most) {
    const related = direction.pairs.filter(({ sr }) => sr > 0).sort((a, b) => b.weight - a.weight);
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

  narrow.onchange = () => tabs.find((tab) => tab.ariaPressed === "true").click();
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
  const width = narrow.matches ? 76 : 240;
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
    lines.push(group.map((pair, at) => link(pair, first + at + 0.5, first + group.length / 2, forward, width)));
    return [
      group.map((pair, at) => cell(from, pair.concept, pair.weight, first + at, 1)),
      cell(to, group[0].aligned, group[0].aligned_weight, first, group.length),
    ];
  });
  const size = { width, height: rows.length * ROW, style: { "grid-row": `1 / span ${rows.length}` } };
  return h(".alignment", { style: { "grid-auto-rows": `${ROW}px` } }, cells, svg("svg", size, lines));
}

function link({ concept, aligned, sr }, fromRow, toRow, forward, width) {
  const [y1, y2] = [fromRow * ROW, toRow * ROW];
  const x = (distance) => (forward ? distance : width - distance);
  const [start, bend, end] = [36, (36 + width) / 2, width - 12].map(x);
  return svg(
    "g",
    { style: { "--weight": sr } },
    svg("title", `${concept} to ${aligned}: relatedness ${sr.toFixed(3)}`),
    svg("path.link", { d: `M${start} ${y1}C${bend} ${y1} ${bend} ${y2} ${end} ${y2}` }),
    svg("path.head", { d: `M${end} ${y2 - 5}L${x(width - 3)} ${y2}L${end} ${y2 + 5}Z` }),
    svg("text", { x: x(18), y: y1 }, sr.toFixed(2)),
  );
}
