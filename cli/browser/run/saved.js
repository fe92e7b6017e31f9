// Runs that the service holds. `embedded.js` has the same interface, without the means to change them.
import { amend, download, get, getIfChanged, post, remove } from "../api.js";
import { showReconciliation } from "../reconciliation.js";
import { corrector } from "./actions.js";
import { reference } from "./model.js";

export const savedRuns = {
  explorable: true,
  formats: [
    ["csv", "CSV"],
    ["xlsx", "Excel"],
    ["json", "JSON"],
    ["graphml", "GraphML"],
    ["html", "Offline report"],
  ],
  list: (offset, q) => get("runs", { offset, limit: 50, q }),
  run: (id) => getIfChanged(`runs/${id}`),
  entity: (run, id) => get(`runs/${run.id}/entity`, { id }),
  document: (run, id) => get(`runs/${run.id}/document`, { id }),
  explain: (run, a, b) => get(`runs/${run.id}/explain`, { a: reference(a), b: reference(b) }),
  questions: (run) => get(`runs/${run.id}/questions`),
  download: (run, format) => download(`runs/${run.id}/export`, { format }),
  dossier: (run, entity) => download(`runs/${run.id}/export`, { format: "html", entity: entity.id }),
  actions(run) {
    const send = (change) =>
      post(`runs/${run.id}/corrections`, { revision: run.revision, brief: run.everyone, ...change });
    return corrector(run, {
      async correct(change) {
        const { changes, moved, notes } = await send(change);
        // A document that is brought back or set aside changes more than entities.
        const isAll = changes?.etags && moved.every(({ from, to }) => from && to);
        if (isAll) amend(`runs/${run.id}`, changes.etags, (data) => withChanges(data, changes));
        return { run: await savedRuns.run(run.id), notes };
      },
      preview: (change) => send({ ...change, preview: true }),
      assign: (form) => post(`runs/${run.id}/assign`, form),
      chain: (a, b) => get(`runs/${run.id}/chain`, { a, b }),
      remove: () => remove(`runs/${run.id}`),
      reconcile: () => showReconciliation({ run: run.id }),
    });
  },
};

function withChanges(run, { entities, gone, merged, revision, corrections }) {
  const byId = new Map([...run.entities, ...entities].map((entity) => [entity.id, entity]));
  for (const id of gone) byId.delete(id);
  return { ...run, entities: [...byId.values()], merged, revision, corrections };
}
