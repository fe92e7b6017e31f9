// The pieces that many views share.
import { fill, h, number } from "./dom.js";

/** Messages put commands between backticks. */
export const wording = (text) => text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? h("code", part) : part));

export const empty = (heading, advice, ...actions) =>
  h(".empty", h("h2", heading), h("p", wording(advice)), actions.length > 0 && h(".row", actions));

export const loading = (text = "Loading…") => h(".empty", { role: "status" }, h(".spinner"), h("p", text));

export const problem = (error) => h(".problem", { role: "alert" }, wording(error.message));

export const dot = (colour) => h("span.dot", { style: { "--colour": colour } });

export const bar = (share, colour = "var(--accent)") =>
  h("span.bar", { style: { "--share": Math.max(0, Math.min(share, 1)), "--colour": colour } });

export const measure = (value, colour, most = 1) =>
  h("span.measure", bar(value / most, colour), h("span.figure", value.toFixed(2)));

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

export const button = (label, onclick, kind = "plain") =>
  h(
    `button.button.${kind}`,
    { type: "button", onclick: kind === "more" || kind === "link" ? onclick : once(onclick) },
    label,
  );

/** By its second click, a double click may point at the next item's button. */
const once = (onclick) => (event) => event.detail < 2 && onclick(event);

/** Where there is no room beside a heading, they move below it together. */
export const buttons = (...contents) => h(".row.wraps", contents);

export const section = (heading, ...contents) => h("section.block", h("h3", heading), contents);

export const figures = (...pairs) =>
  h(
    "dl.figures",
    pairs.filter(Boolean).map(([label, value]) => h("", h("dt", label), h("dd", value))),
  );

export const table = (headings, body) =>
  h(
    ".scrolls",
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          headings.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      body,
    ),
  );

/** Shows what `promise` resolves to, with a loading state before and its error instead. */
export function later(promise, text) {
  const place = h("", loading(text));
  promise.then(
    (content) => fill(place, content),
    (error) => fill(place, problem(error)),
  );
  return place;
}

/** Fills `list` a stretch at a time, so that thousands of items cost no more than a screenful. */
export function inStretches(list, items, render, step = 50, first = step) {
  let shown = 0;
  const more = button(
    "",
    () => {
      const added = show(step)[0];
      if (more.hidden) added.querySelector("a, button, input")?.focus();
    },
    "more",
  );
  function show(amount) {
    const added = items.slice(shown, (shown += amount)).map(render);
    list.append(...added);
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    return added;
  }
  show(first);
  return more;
}

export function toast(message, kind = "note", action = null) {
  const note = h(`.toast.${kind}`, h("span", wording(message)), action);
  action?.addEventListener("click", () => note.remove());
  fill(document.querySelector(".toasts"), note);
  setTimeout(() => note.remove(), (action ? 8000 : 4000) + 40 * message.length);
}

/** A modal form. It closes once `submit` succeeds, and shows its error otherwise. */
export function dialog(heading, contents, action, submit, kind = "primary") {
  const failure = h("");
  const confirm = h(`button.button.${kind}`, action);
  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit();
      box.close();
    } catch (error) {
      fill(failure, problem(error));
    }
    confirm.disabled = false;
  }
  const choices = h(
    ".row.end",
    button("Cancel", () => box.close()),
    confirm,
  );
  const form = h("form.stack", { onsubmit }, h("h2", heading), contents, failure, choices);
  const box = h("dialog", { "aria-label": heading, onclose: () => box.remove() }, form);
  document.body.append(box);
  box.showModal();
}

export function menu(label, items) {
  const box = h("details.menu", h("summary.button", label), h(".options", items));
  box.addEventListener("focusout", (event) => event.relatedTarget && (box.open &&= box.contains(event.relatedTarget)));
  box.addEventListener("keydown", (event) => event.key === "Escape" && (box.open = false));
  box.lastChild.addEventListener("click", () => (box.open = false));
  return box;
}

export function save(blob, name) {
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
