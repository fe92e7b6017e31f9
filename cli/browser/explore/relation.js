// Two concepts' relatedness, with the inlinks that they share.
import { get } from "../api.js";
import { colour, count, h, number } from "../dom.js";
import { bar, button, later, section, toast } from "../parts.js";
import { address } from "../shell.js";

export const conceptLink = (title) => h("a", { href: address("explore", { title }) }, title);
const conceptChip = (title) => h("a.chip", { href: address("explore", { title }) }, title);

export async function relation(a, b) {
  const found = await get("relatedness", { a, b });
  const most = Math.max(found.inlinks_a, found.inlinks_b, 1);
  const line = (label, amount, shade) => h("li", label, bar(amount / most, shade), h("span.figure", number(amount)));
  return h(
    ".page.narrow.stack",
    h(
      ".card.padded.verdict",
      h(".score", h("strong", found.relatedness.toFixed(3)), h("span.muted", "relatedness")),
      h(
        ".grow.stack",
        h("h1", conceptLink(found.a), h("span.muted", " and "), conceptLink(found.b)),
        h(
          "ul.inlinks",
          line(h("span", `Link to ${found.a}`), found.inlinks_a, colour(0)),
          line(h("span", `Link to ${found.b}`), found.inlinks_b, colour(1)),
          line(h("strong", "Link to both"), found.shared, colour(2)),
        ),
      ),
    ),
    h(
      ".card.padded",
      section(`${count(found.shared, "shared inlink")}`, later(sharedInlinks(a, b))),
      section("A shortest chain of links", later(chain(found.a, found.b))),
    ),
  );
}

async function sharedInlinks(a, b) {
  const chips = h(".chips");
  let offset = 0;
  async function load() {
    more.disabled = true;
    const { items, next } = await get("shared-inlinks", { a, b, limit: 60, offset }).finally(
      () => (more.disabled = false),
    );
    chips.append(...items.map(conceptChip));
    [offset, more.hidden] = [next, next === null];
  }
  const more = button("Show more", () => load().catch((error) => toast(error.message, "bad")), "more");
  await load();
  return chips.children.length ? [chips, more] : h("p.muted", "No article links to both, so their relatedness is 0.");
}

async function chain(a, b) {
  const { titles, forward } = await get("chain", { a, b });
  if (!titles) return h("p.muted", `No chain of up to 12 links joins ${a} and ${b}.`);
  const step = (title, at) => [at > 0 && h("span.muted", forward[at - 1] ? "→" : "←"), conceptChip(title)];
  return [
    h(".chips.chain", titles.map(step)),
    forward.includes(false) && h("p.muted", "No chain follows every link's direction, so this one goes against some."),
  ];
}
