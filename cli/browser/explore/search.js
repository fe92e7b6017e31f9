// A box that suggests concepts as the user types.
import { get } from "../api.js";
import { count, fill, h, set } from "../dom.js";

const PAUSE = 80;
let boxes = 0;

export function searchBox({ label, value, autofocus, choose }) {
  const id = `suggestions-${boxes++}`;
  const list = h("ul.suggestions", { id, role: "listbox", "aria-label": "Suggestions", hidden: true });
  let [found, active, asked, timer] = [[], -1, 0, null];

  function show(concepts, note) {
    [found, active] = [concepts, -1];
    fill(list, concepts.map(option), note && h("li.note", note));
    list.hidden = !list.children.length;
    set(input, { "aria-expanded": String(!list.hidden), "aria-activedescendant": false });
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
      const { items } = q ? await get("search", { q, limit: 8 }) : { items: [] };
      if (turn === asked) show(items, q && !items.length && "No concept starts like that. Try fewer letters.");
    } catch (error) {
      if (turn === asked) show([], error.message);
    }
  }

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length) {
      active = (Math.max(active, step > 0 ? -1 : 0) + step + found.length) % found.length;
      [...list.children].forEach((item, index) => set(item, { "aria-selected": String(index === active) }));
      set(input, { "aria-activedescendant": `${id}-${active}` });
    } else if (event.key === "Enter" && !event.isComposing && input.value.trim()) {
      pick(found[active]?.title ?? input.value.trim());
    } else if (event.key === "Escape") close();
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
