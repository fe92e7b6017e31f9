// Explore: one concept with its neighbourhood, or two with their relatedness.
import { download, get } from "../api.js";
import { count, h, number } from "../dom.js";
import { button, empty, figures, later, measure, section, toast } from "../parts.js";
import { address, entitle, go, refresh } from "../shell.js";
import { conceptLink } from "./links.js";
import { neighbourhood } from "./neighbourhood.js";
import { relation } from "./relation.js";
import { searchBox } from "./search.js";

export async function explorePage({ query, health: { network } }) {
  const { title, with: other } = query;
  entitle(title ?? "Explore");
  if (!network) {
    const advice =
      "Run `namesakes load simplewiki` in a terminal, or load your own dump files. Clustering works without.";
    return empty("No wiki is loaded", advice, button("Check again", refresh, "primary"));
  }
  const first = searchBox({
    label: "Search for a concept",
    value: title,
    autofocus: !title,
    choose: (chosen) => go(address("explore", { title: chosen, with: other })),
  });
  if (!title) {
    const size = `${count(network.concepts, "concept")} and ${count(network.links, "link")} from ${network.wiki}.`;
    return h(".hero", h("h1", "Explore the network"), h("p", size), first);
  }
  const second = searchBox({
    label: "Relate it to another",
    value: other,
    choose: (chosen) => go(address("explore", { title, with: chosen })),
  });
  const graphml = () => download("neighbours", { title, format: "graphml" }).catch((e) => toast(e.message, "bad"));
  const action = other
    ? h("a.button", { href: address("explore", { title }) }, "Back to the graph")
    : button("Download GraphML", graphml);
  const content = other ? await relation(title, other) : await conceptView(query);
  return h(".screen", h(".toolbar", first, second, h(".grow"), action), content);
}

async function conceptView({ title, open }) {
  const [concept, graph] = await Promise.all([get("concept", { title }), neighbourhood(title, open)]);
  return h(".split.reversed", h(".stage", graph), h("aside.panel.padded", details(concept)));
}

function details({ title, summary, inlinks, outlinks, excluded, categories, surface_forms: forms }) {
  const related = get("related", { title, limit: 10 }).then(({ items }) =>
    items.length
      ? h(
          "ul.ranking",
          items.map((other) =>
            h(
              "li",
              conceptLink(other.title),
              h(
                "a",
                { href: address("explore", { title, with: other.title }), title: "See why" },
                measure(other.relatedness),
              ),
            ),
          ),
        )
      : h("p.muted", "No article links both to this concept and to another."),
  );
  return [
    h("h1", title),
    summary && h("p", summary),
    excluded && h("p.notice", `Never recognised in documents: ${excluded}.`),
    figures(["Inlinks", number(inlinks)], ["Outlinks", number(outlinks)]),
    section("Most related", later(related)),
    forms.length > 0 &&
      section(
        "Surface forms",
        h(
          ".chips",
          forms.slice(0, 12).map((form) => h("span.chip", form.text, h("small", number(form.count)))),
        ),
      ),
    categories.length > 0 &&
      section(
        "Categories",
        h(
          ".chips",
          categories.slice(0, 12).map((name) => h("span.chip", name)),
        ),
      ),
  ];
}
