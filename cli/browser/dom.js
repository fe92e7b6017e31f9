// Every element is built here. Strings become text nodes, so no document is ever parsed as markup.

function build(element, classes, contents) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  const hasAttributes = contents[0]?.constructor === Object;
  if (hasAttributes) set(element, contents[0]);
  return fill(element, contents.slice(hasAttributes ? 1 : 0));
}

/** h("a.button", { href, onclick, style: { "--colour": … } }, …children) */
export function h(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, contents);
}

export function svg(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, contents);
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((entry) => element.style.setProperty(...entry));
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

export const number = (value) => value.toLocaleString("en");
export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
export const shorten = (text, most) => {
  const characters = Array.from(text.slice(0, 2 * most + 2));
  return characters.length > most
    ? `${characters
        .slice(0, most - 1)
        .join("")
        .trimEnd()}…`
    : text;
};
export const when = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

const COLOURS = 10;
export const colour = (index) => `var(--colour-${index % COLOURS})`;
