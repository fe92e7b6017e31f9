// A box that suggests concepts as the user types.
import { get } from "../api.js";
import { count, fill, h, set } from "../dom.js";

const PAUSE = 80;
let boxes = 0;

export function searchBox({ label, value, autofocus, choose }) {
  const id = `suggestions-${boxes++}`;
  const list = h("ul.suggestions", { id, role: "listbox", "aria-label": "Suggestions", hidden: true });
  let [found, foundFor, active, asked, timer] = [[], null, 0, 0, null];

  function show(concepts, text, note) {
    [found, foundFor] = [concepts, text];
    fill(list, concepts.map(option), note && h("li.note", note));
    list.hidden = !list.children.length;
    set(input, { "aria-expanded": String(!list.hidden) });
    activate(0);
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((item, at) => set(item, { "aria-selected": at < found.length && String(at === index) }));
    set(input, { "aria-activedescendant": found.length > 0 && `${id}-${index}` });
  }

  function option({ title, inlinks, summary }, index) {
    const onmousedown = (event) => (event.preventDefault(), pick(title));
    return h(
      "li",
      { role: "option", id: `${id}-${index}`, onmousedown },
      h(".row.between", h("strong", title), h("small", count(inlinks, "inlink"))),
      summary && h(".line.muted", summary),
    );
  }

  function close() {
    clearTimeout(timer);
    asked++;
    show([]);
  }

  function pick(title) {
    close();
    input.value = title;
    choose(title);
  }

  async function suggest() {
    const [turn, q] = [++asked, input.value.trim()];
    try {
      const items = q ? await get("suggest", { q, limit: 8 }) : [];
      if (turn === asked) show(items, q, q && !items.length && "No concept is spelled like that.");
    } catch (error) {
      if (turn === asked) show([], q, error.message);
    }
  }

  /** The suggestions may lag behind the typing. */
  async function accept(text) {
    clearTimeout(timer);
    if (foundFor !== text) await suggest();
    if (foundFor === text && found.length) pick(found[active].title);
  }

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length) activate((active + step + found.length) % found.length);
    else if (event.key === "Enter" && !event.isComposing && input.value.trim()) accept(input.value.trim());
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  const input = h("input", {
    type: "search",
    role: "combobox",
    placeholder: label,
    value,
    autofocus,
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-controls": id,
    "aria-expanded": "false",
    "aria-autocomplete": "list",
    "data-key": label,
    oninput: () => (clearTimeout(timer), (timer = setTimeout(suggest, PAUSE))),
    onblur: close,
    onkeydown,
  });
  return h(".search", input, list);
}
