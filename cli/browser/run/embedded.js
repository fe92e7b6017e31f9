// Runs that a report holds.
import { save } from "../parts.js";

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
    list: async (offset, q) => ({
      items: items.filter(({ name }) => name.toLowerCase().includes(q.toLowerCase())),
      next: null,
    }),
    run: async (id) => report(id).run,
    entity: async (run, id) => report(run.id).entities.find((entity) => entity.id === id),
    document: async (run, id) => whole(run, id),
    explain: (run, a, b) => explain(run, [a, b], [whole(run, a.id), whole(run, b.id)], report(run.id)),
    async download(run, format) {
      const { csv, run: data } = report(run.id);
      save(new Blob([format === "csv" ? csv : JSON.stringify(data)]), `${run.name}.${format}`);
    },
    actions: () => null,
  };
}

async function explain(run, bearers, [a, b], { alignments, reasons }) {
  const comparable = a.concepts.length && b.concepts.length;
  const rest = `The method's own evidence${alignments || !comparable ? " is" : " and the aligned concepts are"}`;
  const titles = new Set(b.concepts.map(({ title }) => title));
  return {
    together: bearers[0].entity === bearers[1].entity,
    reason: `${await reason(reasons, bearers)} ${rest} shown by \`namesakes serve\`.`.trim(),
    threshold: run.threshold,
    alignment: alignments && comparable ? await alignment(alignments, a, b) : null,
    shared_concepts: !alignments && a.concepts.map(({ title }) => title).filter((title) => titles.has(title)),
  };
}

/** It only looks up what `output/pair_tables.py` worked out, as `alignment` does. */
async function reason({ sentences, of, groups }, bearers) {
  const keys = bearers.map(({ key, entity }) => (of === "ties" ? key : entity.id));
  const group = groups.find(({ members }) => keys.every((key) => members.includes(key)));
  if (!group) return "";
  const [low, high] = keys.map((key) => group.members.indexOf(key)).sort((x, y) => x - y);
  const sentence = sentences[(await unpacked(group.packed))[(high * (high + 1)) / 2 + low]];
  return of === "ties" ? sentence : `${sentence} That is said of their entities as a whole.`;
}

async function alignment(table, a, b) {
  const places = new Map(table.titles.map((title, place) => [title, place]));
  const [first, second] = [a, b].map(({ id }) => table.documents.indexOf(id));

  async function direction(source, target, from, to) {
    const numbers = await unpacked(table.packed[to]);
    const pairs = source.concepts.map(({ title, weight }) => {
      const match = target.concepts[numbers[places.get(title)]];
      const sr = numbers[places.size + places.get(title)] / table.scale;
      return { concept: title, weight, aligned: match.title, aligned_weight: match.weight, sr };
    });
    const [SR, SIM] = [0, table.documents.length].map((start) => numbers[2 * places.size + start + from] / table.scale);
    return { source: source.id, target: target.id, pairs, SR, SIM };
  }

  const directions = [await direction(a, b, first, second), await direction(b, a, second, first)];
  return { directions, SIM: directions[0].SIM };
}

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint16Array(await new Response(stream).arrayBuffer());
}
