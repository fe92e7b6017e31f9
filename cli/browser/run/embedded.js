// Runs that a report holds.
import { save } from "../parts.js";

const LEAST_WEIGHT = 1e-4;

export function embeddedRuns(reports) {
  function report(id) {
    const found = reports.find(({ run }) => run.id === id);
    if (!found) throw new Error("This report has no such run.");
    return found;
  }
  const whole = (run, id) => report(run.id).documents.find((document) => document.id === id);
  const items = reports.map(({ run }) => ({ ...run, documents: run.documents.length, entities: run.entities.length }));
  return {
    formats: [
      ["csv", "CSV"],
      ["json", "JSON"],
    ],
    list: async () => ({ items, next: null }),
    run: async (id) => structuredClone(report(id).run),
    document: async (run, id) => whole(run, id),
    explain: (run, a, b) => explain(run, whole(run, a), whole(run, b), report(run.id).alignments),
    async download(run, format) {
      const { csv, run: data } = report(run.id);
      save(new Blob([format === "csv" ? csv : JSON.stringify(data)]), `${run.name}.${format}`);
    },
    actions: () => null,
  };
}

async function explain(run, a, b, table) {
  const together = run.document(a.id).entity === run.document(b.id).entity;
  const comparable = a.concepts.length && b.concepts.length;
  const directions = comparable ? [await direction(a, b, table), await direction(b, a, table)] : null;
  const rest = table || !comparable ? "the method's own evidence" : "concepts that are related without being the same";
  return {
    together,
    reason: `For ${rest}, open this run with \`namesakes serve\`.`,
    threshold: run.threshold,
    merged_at: meeting(run.dendrogram, a.id, b.id),
    alignment: directions && { directions, SIM: table ? (directions[0].SR + directions[1].SR) / 2 : null },
  };
}

function meeting(dendrogram, ...ids) {
  const { leaves = [], merges = [] } = dendrogram ?? {};
  let groups = ids.map((id) => leaves.indexOf(id));
  for (const [step, [left, right, similarity]] of merges.entries()) {
    groups = groups.map((group) => (group === left || group === right ? leaves.length + step : group));
    if (groups[0] >= 0 && groups[0] === groups[1]) return similarity;
  }
  return null;
}

async function direction(source, target, table) {
  const matchOf = table ? await bestMatches(table, target) : sameConcepts(target);
  const pairs = source.concepts.flatMap(({ title, weight }) => {
    const [match, sr] = matchOf(title);
    return match ? [{ concept: title, weight, aligned: match.title, aligned_weight: match.weight, sr }] : [];
  });
  const mass = (pair) => Math.max(pair.weight, LEAST_WEIGHT) * Math.max(pair.aligned_weight, LEAST_WEIGHT);
  const total = pairs.reduce((sum, pair) => sum + mass(pair), 0);
  for (const pair of pairs) pair.share = (mass(pair) * pair.sr) / total;
  return { source: source.id, target: target.id, pairs, SR: table && pairs.reduce((sum, pair) => sum + pair.share, 0) };
}

const sameConcepts =
  ({ concepts }) =>
  (title) => [concepts.find((concept) => concept.title === title), 1];

/** alignments.py describes the table. */
async function bestMatches({ titles, documents }, { id, concepts }) {
  const packed = Uint8Array.from(atob(new Map(documents).get(id)), (character) => character.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const numbers = new Uint16Array(await new Response(unpacked).arrayBuffer());
  const places = new Map(titles.map((title, place) => [title, place]));
  return (title) => [concepts[numbers[places.get(title)]], numbers[titles.length + places.get(title)] / 1000];
}
