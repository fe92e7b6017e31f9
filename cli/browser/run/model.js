// A run as the views use it: indexed, coloured, and able to name its own addresses.
import { colour } from "../dom.js";
import { address } from "../shell.js";

export const ALONE = "var(--alone)";
const LEAST_CONFIDENCE = 0.6;

/** A bearer is a document as one entity has it: it inherits the document's fields, and adds those of its tie. */
export function model(run, source) {
  const documents = new Map(
    run.documents.map((listed) => {
      const added = listed.batch > 0 && listed.batch === run.batches;
      return [listed.id, { ...listed, label: listed.title?.trim() || listed.id, added, bearers: [] }];
    }),
  );
  const entities = run.entities.map((entity) => ({ ...entity })).sort((a, b) => b.ties.length - a.ties.length);
  for (const entity of entities) {
    // By its number, an entity keeps its colour through corrections.
    entity.colour = entity.ties.length > 1 ? colour(Math.max(parseInt(entity.id.slice(1)) - 1, 0) || 0) : ALONE;
    entity.members = entity.ties.map(({ document: id, ...tie }) => {
      const document = documents.get(id);
      const doubtful = !tie.reviewed && (tie.confidence < LEAST_CONFIDENCE || document.flags.length > 0);
      const bearer = Object.assign(Object.create(document), tie, { entity, document, doubtful });
      document.bearers.push(bearer);
      return bearer;
    });
  }
  for (const document of documents.values()) {
    document.doubtful = document.bearers.some(({ doubtful }) => doubtful);
    if (document.bearers.length) document.confidence = Math.min(...document.bearers.map((one) => one.confidence));
  }
  const bearers = new Map(entities.flatMap(({ members }) => members.map((bearer) => [bearer.key, bearer])));
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const at = (view, query) => address(`runs/${run.id}${view ? `/${view}` : ""}`, query);
  const lacking = (id) => {
    throw new Error(`This run has no document “${id}”.`);
  };
  const entity = (id) => byId.get(id) ?? (Object.hasOwn(run.merged, id) ? entity(run.merged[id]) : undefined);
  return {
    ...run,
    source,
    entities,
    documents: [...documents.values()],
    bearers: [...bearers.values()],
    at,
    entity,
    entityAt: ({ id }) => at("", { entity: id }),
    documentAt: ({ id, bearers, entity }, show) =>
      at("documents", { id, entity: bearers?.length > 1 ? entity?.id : null, show }),
    compareAt: (a, b) => at("compare", { a: a.key, b: b.key }),
    document: (id) => documents.get(id) ?? lacking(id),
    bearer: (key) => bearers.get(key) ?? documents.get(key)?.bearers[0] ?? lacking(key),
  };
}

/** How a request names a bearer. */
export const reference = ({ id, bearers, entity }) => (bearers.length > 1 ? `${id}@${entity.id}` : id);

export const byDoubt = (a, b) => b.doubtful - a.doubtful || a.confidence - b.confidence;

/** The bearers that it could be mistaken for. */
export const rivals = (run, bearer) =>
  run.bearers.filter((other) => other !== bearer && other.entity.pile === bearer.entity.pile);

/** The bearer that it is most worth comparing with: the first that it meets in the dendrogram. */
export function nearest(run, bearer) {
  const { leaves = [], merges = [] } = run.dendrogram ?? {};
  const leaf = leaves.indexOf(bearer.key);
  const first = merges.find(([left, right]) => left === leaf || right === leaf);
  if (!first) return bearer.entity.members.find((other) => other !== bearer) ?? rivals(run, bearer)[0];
  let other = first[0] === leaf ? first[1] : first[0];
  while (other >= leaves.length) other = merges[other - leaves.length][0];
  return run.bearer(leaves[other]);
}
