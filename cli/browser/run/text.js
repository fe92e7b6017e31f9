// A document's text with its concepts marked.
import { h } from "../dom.js";
import { inStretches } from "../parts.js";

const PIECES_AT_ONCE = 2000;
const LONGEST_PIECE = 100;

/** `weightOf` gives a concept's share of full colour, or nothing to leave it unmarked. */
export function markedText({ text, concepts, snippet }, colour, weightOf) {
  // Mentions count code points, where JavaScript's strings count UTF-16 units.
  const characters = /[\ud800-\udfff]/.test(text) ? Array.from(text) : text;
  const slice = (start, end) => [characters.slice(start, end)].flat().join("");
  const mentions = concepts
    .filter((concept) => weightOf(concept) != null)
    .flatMap((concept) => concept.mentions.map((mention) => ({ ...mention, concept })))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const pieces = [];
  let done = 0;
  function plainUntil(end) {
    while (done < end) pieces.push({ start: done, end: (done = Math.min(done + LONGEST_PIECE, end)) });
  }
  for (const mention of mentions) {
    if (mention.start < done) continue;
    plainUntil(mention.start);
    pieces.push(mention);
    done = mention.end;
  }
  plainUntil(characters.length);
  if (!pieces.length) return h("p.muted", snippet ?? "This document has no text.");

  const render = ({ start, end, concept }) =>
    concept
      ? h(
          "mark",
          {
            title: `${concept.title} · weight ${concept.weight.toFixed(2)}`,
            "data-concept": concept.title,
            style: { "--share": weightOf(concept) },
          },
          slice(start, end),
        )
      : slice(start, end);
  const stretches = Array.from({ length: Math.ceil(pieces.length / PIECES_AT_ONCE) }, (_, at) => at * PIECES_AT_ONCE);
  const body = h(".prose", { dir: "auto", style: { "--colour": colour } });
  return [
    body,
    inStretches(body, stretches, (first) => h("span", pieces.slice(first, first + PIECES_AT_ONCE).map(render)), 1),
  ];
}

/** Outlines a concept's mentions inside `container`, and scrolls to the next of them. */
export function pointAt(container, title) {
  const marks = [...container.querySelectorAll("mark")];
  const own = marks.filter((mark) => mark.dataset.concept === title);
  const next = own[(own.findIndex((mark) => mark.classList.contains("current")) + 1) % own.length];
  for (const mark of marks)
    mark.className = mark === next ? "pointed current" : mark.dataset.concept === title ? "pointed" : "";
  next?.scrollIntoView({ block: "center" });
}
