// The Cypher box: recipes, an editor, and the result as a table or a graph.
import { get, post } from "./api.js";
import { colour, count, fill, h, set, shorten } from "./dom.js";
import { settle } from "./graph/layout.js";
import { GraphView, legendKey } from "./graph/view.js";
import { button, empty, field, inStretches, loading, save, table } from "./parts.js";
import { address, entitle, go, remember } from "./shell.js";

const MOST_NODES = 300;
const MOST_EDGES = 2000;

export async function cypherPage({ query }) {
  entitle("Cypher");
  const recipes = await get("recipes");
  const recipe = recipes[query.recipe];
  const code = { spellcheck: "false", autocapitalize: "off" };
  const editor = h("textarea.code", { ...code, rows: 6, placeholder: "MATCH (c:Concept) RETURN c.title LIMIT 10" });
  const parameters = h("input.code", { ...code, placeholder: '{"title": "Basketball"}' });
  editor.value = recipe?.cypher ?? query.q ?? "";
  parameters.value = recipe ? JSON.stringify(recipe.parameters) : (query.parameters ?? "");
  const output = h(
    ".card.result",
    empty("Ask the graph", "Choose a recipe, or write a query and run it. It can only read."),
  );
  let asked = 0;

  async function run() {
    const turn = ++asked;
    fill(output, loading("Running…"));
    const content = await answer(editor.value, parameters.value).catch((error) =>
      h(".padded", h(".problem", { role: "alert" }, error.message)),
    );
    if (turn === asked) fill(output, content);
  }

  function onsubmit(event) {
    event.preventDefault();
    remember(address("cypher", { q: editor.value, parameters: parameters.value }));
    run();
  }

  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && onsubmit(event);
  // A query in the address may come from anyone's link, so only recipes run unasked.
  if (recipe) run();
  const links = recipes.map(({ title }, at) =>
    h(
      "a.item",
      {
        href: address("cypher", { recipe: at }),
        "aria-current": recipes[at] === recipe && "true",
        "data-key": `recipe ${at}`,
      },
      title,
    ),
  );
  return h(
    ".screen",
    h(
      ".split",
      h("nav.panel", { "aria-label": "Recipes" }, h("h3.panel-heading", "Recipes"), links),
      h(
        ".stage.padded.stack",
        h(
          "form.card.padded.stack",
          { onsubmit, onkeydown },
          field("Cypher", set(editor, { required: true, autofocus: !recipe })),
          h(
            ".row.bottom",
            h(".grow", field("Parameters", parameters)),
            h("button.button.primary", { title: "Ctrl+Enter" }, "Run"),
          ),
        ),
        output,
      ),
    ),
  );
}

async function answer(cypher, text) {
  let parameters;
  try {
    parameters = JSON.parse(text.trim() || "{}");
  } catch {
    throw new Error('The parameters must be JSON, such as {"title": "Basketball"}.');
  }
  const result = await post("cypher", { cypher, parameters });
  if (!result.rows.length && !result.truncated) {
    return empty(
      "No rows",
      "Nothing matched. Titles are case-sensitive in Cypher; Explore shows how they are spelled.",
    );
  }
  const body = h(".result-body");
  const views = Object.keys(result.nodes).length ? { Graph: asGraph, Table: asTable } : { Table: asTable };
  const tabs = Object.entries(views).map(([name, view]) =>
    button(name, ({ target }) => {
      for (const tab of tabs) set(tab, { "aria-pressed": String(tab === target) });
      fill(body, view(result));
    }),
  );
  tabs[0].click();
  const size = `${count(result.rows.length, "row")}${result.truncated ? "; the rest were left out. Narrow the query." : ""}`;
  const json = () => save(new Blob([JSON.stringify(result.rows)], { type: "application/json" }), "rows.json");
  return [
    h(".toolbar", h(".switch", tabs), h("span.muted.grow", { role: "status" }, size), button("Download JSON", json)),
    body,
  ];
}

function asTable({ columns, rows }) {
  function cell(value) {
    if (typeof value === "number")
      return h("td.figure", String(Number.isInteger(value) ? value : +value.toPrecision(6)));
    return typeof value === "string" ? h("td", shorten(value, 600)) : h("td.code", shorten(JSON.stringify(value), 600));
  }
  const body = h("tbody");
  return [
    table(columns, body),
    inStretches(
      body,
      rows,
      (row) =>
        h(
          "tr",
          columns.map((name) => cell(row[name])),
        ),
      100,
    ),
  ];
}

function asGraph({ nodes, relationships }) {
  const shown = Object.entries(nodes).slice(0, MOST_NODES);
  const kindOf = ({ labels }) => labels[0] ?? "Node";
  const kinds = [...new Set(shown.map(([, node]) => kindOf(node)))];
  const marks = new Map(
    shown.map(([id, node]) => {
      const { title, label, name, text, id: key } = node.properties;
      const kind = kindOf(node);
      return [
        id,
        {
          label: String(title ?? label ?? name ?? text ?? key ?? kind),
          tip: kind,
          radius: 8,
          colour: colour(kinds.indexOf(kind)),
          open: kind === "Concept" ? () => go(address("explore", { title })) : null,
        },
      ];
    }),
  );
  const drawn = Object.values(relationships)
    .filter((r) => marks.has(r.source) && marks.has(r.target))
    .slice(0, MOST_EDGES);
  const edges = drawn.map(({ source, target }) => ({
    source: marks.get(source),
    target: marks.get(target),
    colour: "var(--muted)",
  }));
  settle([...marks.values()], edges, { repulsion: 300, gravity: 0.04 });
  const view = new GraphView("The result", [
    kinds.map((kind, at) => legendKey("filled", kind, colour(at))),
    h("span", [...new Set(drawn.map(({ type }) => type))].join(", ")),
    Object.keys(nodes).length > MOST_NODES && h("span", `The first ${MOST_NODES} nodes.`),
  ]);
  view.show([...marks.values()], edges);
  return view.element;
}
