// The frame around every view, and the addresses. They are fragments, so that they work in a report too.
import { fill, h, set, svg } from "./dom.js";
import { button, empty, loading } from "./parts.js";

export function address(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null && value !== ""));
  return `#/${path}${given.size ? `?${given}` : ""}`;
}

export function go(target) {
  if (location.hash === target) refresh();
  else location.hash = target;
}

/** Notes a view's new state in the address without drawing it again. */
export const remember = (target) => history.replaceState(null, "", target);

/** The same, as a step that Back undoes. */
export const advance = (target) => history.pushState(null, "", target);

export const refresh = () => window.dispatchEvent(new HashChangeEvent("hashchange"));

export const entitle = (title) => (document.title = `${title} · Namesakes`);

const logo = () =>
  svg(
    "svg",
    { viewBox: "0 0 24 24", width: 22, height: 22, "aria-hidden": "true" },
    [
      [12, 6.5],
      [6, 17],
      [18, 17],
    ].map(([cx, cy], at) => svg("circle", { cx, cy, r: 5, fill: `var(--colour-${at})` })),
  );

const failed = (error) => empty("This could not be shown", error.message, button("Try again", refresh, "primary"));

/** `views` maps an address's first part to an async function of { path, query, signal } that gives an element. */
export function start({ views, links, status, explain = () => null }) {
  const main = h("main", { tabindex: -1 }, loading());
  const navigation = h(
    "nav",
    { "aria-label": "Sections" },
    links.map(([name, label]) => h("a", { href: address(name), "data-name": name }, label)),
  );
  const skip = h("button.skip.button", { onclick: () => main.focus() }, "Skip to the content");
  const header = h("header.top", skip, h("a.brand", { href: "#/" }, logo(), "Namesakes"), navigation, status);
  document.body.append(header, main, h(".toasts", { role: "status" }));
  document.addEventListener("click", (event) => {
    for (const open of document.querySelectorAll(".menu[open]")) open.open = open.contains(event.target);
  });
  let leaving;

  async function show() {
    leaving?.abort();
    const { signal } = (leaving = new AbortController());
    const [, place, search] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
    const [name, ...path] = (place || "runs").split("/");
    const query = Object.fromEntries(new URLSearchParams(search));
    set(main, { "aria-busy": "true" });
    let content;
    try {
      const view = Object.hasOwn(views, name) ? views[name] : () => empty("There is no such page", "Choose one above.");
      content = await view({ path, query, signal });
    } catch (error) {
      content = explain(error) ?? failed(error);
    }
    if (signal.aborted) return;
    for (const link of navigation.children) set(link, { "aria-current": link.dataset.name === name && "page" });
    replaceKeepingPlace(main, content);
    set(main, { "aria-busy": false });
  }

  window.addEventListener("hashchange", show);
  show();
}

/** Elements with the same `data-key` keep their scroll position and the focus from one view to the next. */
function replaceKeepingPlace(main, content) {
  const keyed = () => [...main.querySelectorAll("[data-key]")];
  const scrolled = new Map(keyed().map((element) => [element.dataset.key, element.scrollTop]));
  const focused = document.activeElement?.dataset?.key;
  const hadFocus = main.contains(document.activeElement);
  fill(main, content).scrollTop = 0;
  for (const element of keyed()) {
    if (scrolled.has(element.dataset.key)) element.scrollTop = scrolled.get(element.dataset.key);
    else element.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
  const next = keyed().find((element) => element.dataset.key === focused) ?? main.querySelector("[autofocus]");
  (next ?? (hadFocus ? main : null))?.focus({ preventScroll: true });
}
