// The address that OpenRefine is given, for a run's entities or for the wiki's concepts.
import { get } from "./api.js";
import { h } from "./dom.js";
import { dialog, field } from "./parts.js";

export async function showReconciliation(query) {
  const { url } = await get("reconciliation", query);
  const input = h("input.code", { value: url, readonly: true, onfocus: () => input.select() });
  const contents = [
    h("p", "In OpenRefine, choose Reconcile on a column of names, then Add standard service, and paste this."),
    field("Address", input, "It holds a key. Whoever has it can look up these entities, and can do nothing else."),
  ];
  dialog("Reconcile with OpenRefine", contents, "Copy", () => navigator.clipboard?.writeText(url));
}
