// Runs that the service holds. `embedded.js` has the same interface, without the means to change them.
import { download, get, post, remove } from "../api.js";
import { corrector } from "./actions.js";

export const savedRuns = {
  explorable: true,
  formats: [
    ["csv", "CSV"],
    ["json", "JSON"],
    ["graphml", "GraphML"],
    ["html", "Offline report"],
  ],
  list: (offset) => get("runs", { offset, limit: 50 }),
  run: (id) => get(`runs/${id}`),
  document: (run, id) => get(`runs/${run.id}/document`, { id }),
  explain: (run, a, b) => get(`runs/${run.id}/explain`, { a, b }),
  download: (run, format) => download(`runs/${run.id}/export`, { format }),
  actions: (run) =>
    corrector(run, {
      correct: (change) => post(`runs/${run.id}/corrections`, { ...change, revision: run.revision }),
      assign: (form) => post(`runs/${run.id}/assign`, form),
      remove: () => remove(`runs/${run.id}`),
    }),
};
