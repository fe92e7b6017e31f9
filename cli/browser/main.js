// The browser as the service shows it.
import { get, setToken, signInFromAddress } from "./api.js";
import { clusterPage } from "./cluster/form.js";
import { cypherPage } from "./cypher/page.js";
import { count, fill, h } from "./dom.js";
import { explorePage } from "./explore/page.js";
import { matchesPage } from "./matches.js";
import { button, empty, field } from "./parts.js";
import { runsPage } from "./run/list.js";
import { savedRuns } from "./run/saved.js";
import { address, refresh, start } from "./shell.js";

const status = h(".status");

/** Each view starts by asking what is loaded, which may have changed since the last. */
const withHealth = (view) => async (context) => {
  const health = await get("health");
  const { network } = health;
  fill(status, network ? [h("strong", network.wiki), count(network.concepts, "concept")] : "No wiki loaded");
  return view({ ...context, health });
};

function askForToken() {
  const input = h("input", { type: "password", required: true, autofocus: true, autocomplete: "off" });
  function onsubmit(event) {
    event.preventDefault();
    setToken(input.value);
    refresh();
  }
  const advice =
    "Open the address that `namesakes serve` printed, or enter what `namesakes serve --show-token` prints. " +
    "If you just did, that was not it.";
  return empty(
    "This service needs its token",
    advice,
    h("form.row.bottom", { onsubmit }, field("Token", input), h("button.button.primary", "Continue")),
  );
}

function explain(error) {
  if (error.code === "unauthorized") return askForToken();
  if (error.code === "no_network") return empty("No wiki is loaded", error.message, button("Check again", refresh));
  if (error.code !== "not_found") return null;
  const links = error.suggestions.map((title) => h("a.chip", { href: address("explore", { title }) }, title));
  const message = links.length ? `${error.message.split(" Try: ")[0]} Did you mean one of these?` : error.message;
  return empty("Not found", message, links.length ? links : button("Go back", () => history.back()));
}

signInFromAddress();
window.addEventListener("hashchange", signInFromAddress);
start({
  views: {
    runs: withHealth((context) => runsPage(savedRuns, context)),
    cluster: withHealth(clusterPage),
    matches: withHealth(matchesPage),
    explore: withHealth(explorePage),
    cypher: withHealth(cypherPage),
  },
  links: [
    ["runs", "Runs"],
    ["cluster", "New"],
    ["explore", "Explore"],
    ["cypher", "Cypher"],
  ],
  status,
  explain,
});
