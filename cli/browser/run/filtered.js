// A long list with a box that filters it.
import { fill, h } from "../dom.js";
import { inStretches } from "../parts.js";

const STRETCH = 60;
const MOST_AT_ONCE = 2000;
const typed = new Map();
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Gives the box and the list. `wordsOf` gives the texts by which an item is found, and `current` is drawn even if it
 * is far down. With a `key`, the filter and the scroll position are still there in the next view.
 */
export function filteredList({ what, items, wordsOf, render, current, key }) {
  const place = h(key ? ".list" : ".choices", { "data-key": key });

  function show(text) {
    if (key) typed.set(key, text);
    const wanted = folded(text).split(/\s+/).filter(Boolean);
    const has = (words) => wanted.every((word) => words.includes(word));
    const found = wanted.length ? items.filter((item) => has(folded(wordsOf(item).join(" ")))) : items;
    const list = h("");
    const more = inStretches(list, found, render, STRETCH, Math.min(found.indexOf(current), MOST_AT_ONCE) + STRETCH);
    fill(place, list, more, !found.length && h("p.padded.muted", "Nothing matches. Try another word."));
  }

  const [label, value] = [`Filter the ${what}`, typed.get(key) ?? ""];
  const oninput = ({ target }) => show(target.value);
  show(value);
  return [h(".filter", h("input", { type: "search", placeholder: label, "aria-label": label, value, oninput })), place];
}
