// A document as it is read: its fields, and its text with the name and the concepts marked.
import { h } from "../dom.js";
import { inStretches } from "../parts.js";

const PIECES_AT_ONCE = 2000;
const LONGEST_PIECE = 100;

/**
 * It opens at the first mention of the first of `bearers`, and links those of the others to their `addressOf`.
 * `weightOf` gives a concept's share of full colour, or nothing to leave it unmarked.
 */
export function documentText(whole, bearers, colour, weightOf, addressOf) {
  const keys = new Map(bearers.map((bearer) => [bearer.key, bearer]));
  const names = whole.ties
    .filter(({ key }) => keys.has(key))
    .flatMap(({ key, spans }) => spans.map(([start, end]) => ({ start, end, bearer: keys.get(key) })));
  const concepts = whole.concepts
    .filter((concept) => weightOf(concept) != null)
    .flatMap((concept) => concept.mentions.map((mention) => ({ ...mention, concept })))
    .filter(({ start, end }) => !names.some((name) => name.start < end && start < name.end));
  // Mentions count code points, where JavaScript's strings count UTF-16 units.
  const characters = /[\ud800-\udfff]/.test(whole.text) ? Array.from(whole.text) : whole.text;
  const pieces = piecesOf(characters.length, [...names, ...concepts]);
  const opening = pieces.findIndex(({ bearer }) => bearer && bearer === bearers[0]);
  let opened;

  function render(piece) {
    const { start, end, concept, bearer } = piece;
    const text = [characters.slice(start, end)].flat().join("");
    if (bearer) {
      const attributes = { title: bearer.entity.label, style: { "--colour": bearer.entity.colour } };
      const mark =
        bearer === bearers[0]
          ? h("strong.name", attributes, text)
          : h("a.name", { ...attributes, href: addressOf(bearer) }, text);
      return piece === pieces[opening] ? (opened = mark) : mark;
    }
    if (!concept) return text;
    const title = `${concept.title} · weight ${concept.weight.toFixed(2)}`;
    return h("mark", { title, "data-concept": concept.title, style: { "--share": weightOf(concept) } }, text);
  }

  const starts = Array.from({ length: Math.ceil(pieces.length / PIECES_AT_ONCE) }, (_, at) => at * PIECES_AT_ONCE);
  const stretch = (first) => h("span", pieces.slice(first, first + PIECES_AT_ONCE).map(render));
  const body = h(".prose", { dir: "auto", style: { "--colour": colour } });
  const more = inStretches(body, starts, stretch, 1, Math.floor(Math.max(opening, 0) / PIECES_AT_ONCE) + 1);
  const fields = fieldList(whole.fields);
  const box = h(
    "article.card.padded.excerpt",
    { tabindex: 0, "aria-label": whole.title ?? whole.id },
    fields,
    pieces.length
      ? [body, more]
      : (whole.snippet || !fields) && h("p.muted", whole.snippet ?? "This document has no text."),
  );
  const shown = new ResizeObserver(() => {
    box.scrollTop = (opened?.offsetTop ?? 0) - box.clientHeight / 3;
    shown.disconnect();
  });
  shown.observe(box);
  return box;
}

function piecesOf(length, mentions) {
  const pieces = [];
  let done = 0;
  function plainUntil(end) {
    while (done < end) pieces.push({ start: done, end: (done = Math.min(done + LONGEST_PIECE, end)) });
  }
  for (const mention of mentions.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (mention.start < done) continue;
    plainUntil(mention.start);
    pieces.push(mention);
    done = mention.end;
  }
  plainUntil(length);
  return pieces;
}

function fieldList(fields) {
  const written = (value) =>
    typeof value === "object"
      ? Object.values(value ?? {})
          .map(written)
          .filter(Boolean)
          .join("; ")
      : String(value);
  const rows = Object.entries(fields)
    .map(([heading, value]) => [heading, written(value)])
    .filter(([, text]) => text);
  return (
    rows.length > 0 &&
    h(
      "dl.facts.fields",
      rows.map(([heading, text]) => [h("dt", heading), h("dd", text)]),
    )
  );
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
