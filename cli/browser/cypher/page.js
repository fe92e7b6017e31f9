// The Cypher box: recipes, an editor, and the result as a table or a graph.
import { get, post } from "../api.js";
import { count, fill, h, set } from "../dom.js";
import { draftOf } from "../drafts.js";
import { button, empty, field, loading, save } from "../parts.js";
import { address, entitle, remember } from "../shell.js";
import { asGraph } from "./drawing.js";
import { asTable, plainRows } from "./table.js";

const MOST_LOOKED_UP = 5;

export async function cypherPage({ query }) {
  entitle("Cypher");
  const recipes = await get("recipes");
  const recipe = recipes[query.recipe];
  const code = { spellcheck: "false", autocapitalize: "off" };
  const editor = h("textarea.code", { ...code, rows: 6, placeholder: "MATCH (c:Concept) RETURN c.title LIMIT 10" });
  const parameters = h("input.code", { ...code, placeholder: '{"title": "Basketball"}' });
  const draft = draftOf("cypher");
  const resumed = !Object.keys(query).length || draft.values.place === location.hash;
  const given = recipe ? { q: recipe.cypher, parameters: JSON.stringify(recipe.parameters) } : query;
  const shown = resumed ? draft.values : given;
  [editor.value, parameters.value] = [shown.q ?? "", shown.parameters ?? ""];
  const oninput = () => draft.note({ place: location.hash, q: editor.value, parameters: parameters.value });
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
    oninput();
    run();
  }

  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && onsubmit(event);
  // A query in the address may come from anyone's link, so only recipes run unasked.
  if (recipe && !resumed) run();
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
          { onsubmit, onkeydown, oninput },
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
  const result = await post("cypher", { cypher, parameters, references: true });
  if (!result.rows.length && !result.truncated) {
    return empty("No rows", ["The query ran, and nothing matched.", ...(await misspelt(cypher, parameters))].join(" "));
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
  const json = () => save(new Blob([plainRows(result)], { type: "application/json" }), "rows.json");
  return [
    h(".toolbar", h(".switch", tabs), h("span.muted.grow", { role: "status" }, size), button("Download JSON", json)),
    body,
  ];
}

/** Titles in the query that the wiki spells otherwise: the one cause of an empty result that can be checked. */
async function misspelt(cypher, parameters) {
  const literals = [...cypher.matchAll(/\btitle\s*[:=]\s*(?:(["'])(.*?)\1|\$(\w+))/g)];
  const titles = literals.map(([, , text, name]) => text ?? parameters[name]).slice(0, MOST_LOOKED_UP);
  const advice = titles.map((typed) =>
    get("concept", { title: typed, limit: 1 }).then(
      ({ title }) => title !== typed && `The wiki has “${typed}” under the title “${title}”.`,
      (error) => error.code === "not_found" && /:Concept\b/.test(cypher) && error.message,
    ),
  );
  return (await Promise.all(advice)).filter(Boolean);
}
