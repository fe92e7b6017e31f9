// Explore: one concept with its neighbourhood, or two with their relatedness.
import { get } from "../api.js";
import { count, h, number } from "../dom.js";
import { button, empty, figures, later, measure, section, toast } from "../parts.js";
import { showReconciliation } from "../reconciliation.js";
import { address, entitle, go, refresh } from "../shell.js";
import { neighbourhood } from "./neighbourhood.js";
import { conceptLink, relation } from "./relation.js";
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
    const reconcile = () => showReconciliation().catch((error) => toast(error.message, "bad"));
    const size = `${count(network.concepts, "concept")} and ${count(network.links, "link")} from ${network.wiki}.`;
    return h(
      ".hero",
      h("h1", "Explore the network"),
      h("p", size),
      first,
      h("", button("Address for OpenRefine…", reconcile, "link")),
    );
  }
  const relatedTo = (chosen) => address("explore", { title, open: query.open, with: chosen });
  const second = searchBox({ label: "Relate it to another", value: other, choose: (chosen) => go(relatedTo(chosen)) });
  const screen = (action, ...content) => h(".screen", h(".toolbar", first, second, h(".grow"), action), content);
  let mistake;
  if (other) {
    try {
      return screen(h("a.button", { href: relatedTo(null) }, "Back to the graph"), await relation(title, other));
    } catch (error) {
      if (error.code !== "not_found") throw error;
      const links = error.suggestions.map((chosen) => h("a.chip", { href: relatedTo(chosen) }, chosen));
      mistake = h(
        ".notice.chips",
        { role: "alert" },
        error.message.split(" Try: ")[0],
        links.length > 0 && " Try:",
        links,
      );
    }
  }
  const [concept, graph] = await Promise.all([get("concept", { title }), neighbourhood(query)]);
  return screen(
    button("Download GraphML", () => graph.download().catch((error) => toast(error.message, "bad"))),
    mistake,
    h(".split.reversed", h(".stage", graph.element), h("aside.panel.padded", details(concept, relatedTo))),
  );
}

function details({ title, summary, inlinks, outlinks, excluded, categories, surface_forms: forms }, relatedTo) {
  // The address holds the expansions, which may have grown since the link was made.
  const why = ({ title }) => ({
    href: relatedTo(title),
    title: "See why",
    onclick: ({ currentTarget }) => (currentTarget.href = relatedTo(title)),
  });
  const related = get("related", { title, limit: 10 }).then(({ items }) =>
    items.length
      ? h(
          "ul.ranking",
          items.map((other) => h("li", conceptLink(other.title), h("a", why(other), measure(other.relatedness)))),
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
