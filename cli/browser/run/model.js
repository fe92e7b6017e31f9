// A run as the views use it: indexed, coloured, and able to name its own addresses.
import { colour } from "../dom.js";
import { address } from "../shell.js";

export const ALONE = "var(--alone)";

export function model(run, source) {
  const documents = new Map(run.documents.map((document) => [document.id, document]));
  const entities = run.entities.toSorted((a, b) => b.documents.length - a.documents.length);
  for (const entity of entities) {
    // By its number, an entity keeps its colour through corrections.
    entity.colour = entity.documents.length > 1 ? colour(Math.max(parseInt(entity.id.slice(1)) - 1, 0) || 0) : ALONE;
    entity.members = entity.documents.map((id) => Object.assign(documents.get(id), { entity }));
  }
  const least = leastConfidence(run.documents);
  for (const document of run.documents) {
    document.label = document.title?.trim() || document.id;
    document.doubtful = document.confidence < least || document.flags.length > 0;
  }
  const at = (view, query) => address(`runs/${run.id}${view ? `/${view}` : ""}`, query);
  return {
    ...run,
    source,
    entities,
    at,
    doubtful: run.documents.filter(({ doubtful }) => doubtful),
    entityAt: (entity) => at("", { entity: entity.id }),
    documentAt: (document) => at("documents", { id: document.id }),
    compareAt: (a, b) => at("compare", { a: a.id, b: b.id }),
    document(id) {
      if (!documents.has(id)) throw new Error(`This run has no document “${id}”.`);
      return documents.get(id);
    },
  };
}

/** Each method has its own scale of confidence, so between 0.5 and 0.75 only the lowest tenth is doubtful. */
function leastConfidence(documents) {
  const ascending = Float64Array.from(documents, ({ confidence }) => confidence).sort();
  return Math.min(Math.max(ascending[Math.floor(ascending.length / 10)], 0.5), 0.75);
}

export const byDoubt = (a, b) => b.doubtful - a.doubtful || a.confidence - b.confidence;

export const typicalOf = (entity) =>
  entity.members.find(({ id }) => id === entity.profile.typical) ?? entity.members[0];

/** The document that it is most worth comparing with: the first that it meets in the dendrogram. */
export function nearest(run, document) {
  const { leaves = [], merges = [] } = run.dendrogram ?? {};
  const leaf = leaves.indexOf(document.id);
  const first = merges.find(([left, right]) => left === leaf || right === leaf);
  if (!first) return [...document.entity.members, ...run.documents].find((other) => other !== document);
  let other = first[0] === leaf ? first[1] : first[0];
  while (other >= leaves.length) other = merges[other - leaves.length][0];
  return run.document(leaves[other]);
}
