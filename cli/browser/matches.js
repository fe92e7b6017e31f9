// The answers of a match: the queue of those that are "maybe", and all the others.
import { download, get, post } from "./api.js";
import { count, h, set } from "./dom.js";
import { button, empty, inStretches, measure, toast } from "./parts.js";
import { evidence, selections } from "./run/pieces.js";
import { address, entitle, refresh } from "./shell.js";

const verdictOf = ({ decided, verdict }) => decided ?? verdict;
const SELECTIONS = {
  maybe: ["To decide", (found) => verdictOf(found) === "maybe", "Nothing is left to decide"],
  yes: ["Yes", (found) => verdictOf(found) === "yes", "No document is surely about a subject"],
  no: ["No", (found) => verdictOf(found) === "no", "No document was ruled out"],
  decided: ["Decided by you", ({ decided }) => decided, "You have decided nothing"],
};
const complain = (error) => toast(error.message, "bad");

export async function matchesPage({ path: [id], query }) {
  const [job, answers] = await Promise.all([get(`jobs/${id}`), get(`jobs/${id}/answers`)]);
  entitle(job.title);
  const all = answers.flatMap((answer, subject) => answer.documents.map((found) => ({ ...found, answer, subject })));
  const usual = ["maybe", "yes", "no"].find((name) => all.some(SELECTIONS[name][1])) ?? "yes";
  const show = Object.hasOwn(SELECTIONS, query.show) ? query.show : usual;
  const shown = all.filter(SELECTIONS[show][1]).sort((a, b) => b.probability - a.probability);
  const absent = answers.filter(({ documents }) => !documents.length);

  async function decide(found, verdict) {
    const send = (verdict) => post(`jobs/${id}/decisions`, { subject: found.subject, document: found.id, verdict });
    await send(verdict);
    const undo = button("Undo", () => send(found.decided).then(refresh, complain));
    toast(verdict ? `Decided: ${verdict}.` : "Taken back.", "note", undo);
    history.replaceState(null, "", address(`matches/${id}`, { show }));
    refresh();
  }

  function card(found, place) {
    const { answer, decided, probability, passage, reasons, entity } = found;
    const choice = (label, verdict) =>
      verdict !== (verdict ? verdictOf(found) : decided) &&
      set(
        button(label, () => decide(found, verdict).catch(complain), verdict ? "plain" : "quiet"),
        { "data-key": `${label} ${place}` },
      );
    const title = found.title ?? found.id;
    const inRun = job.searched && address(`runs/${job.searched}/documents`, { id: found.id, entity });
    return h(
      "li.card.padded.stack",
      h(
        ".row.wraps",
        h(
          ".grow",
          h("h2", inRun ? h("a", { href: inRun }, title) : title),
          h("p.muted", `About ${answer.name}${answer.subject === answer.name ? "" : ` (${answer.subject})`}?`),
        ),
        h("span", { title: "Probability" }, measure(probability)),
        decided && h("span.badge.done", `You said ${decided}`),
        choice("Yes", "yes"),
        choice("No", "no"),
        choice("Take it back", null),
      ),
      h(".columns", h("blockquote", passage), evidence(reasons)),
    );
  }

  const list = h("ul.stack");
  const names = h("ul.chips");
  return h(
    ".page.stack",
    { "data-key": `matches ${id} ${show}` },
    h(
      ".row",
      h(
        ".grow",
        h("h1", job.title),
        h("p.muted", "These answers and your decisions last until the service stops, so download them."),
      ),
      button("Download CSV", () => download(`jobs/${id}/answers`, { format: "csv" }).catch(complain), "primary"),
    ),
    selections(SELECTIONS, all, show, (name) => address(`matches/${id}`, { show: name })),
    shown.length
      ? [list, inStretches(list, [...shown.entries()], ([place, found]) => card(found, place), 20)]
      : empty(SELECTIONS[show][2], ""),
    absent.length > 0 &&
      h(
        "details",
        { open: !all.length },
        h("summary", `No document bears the name of ${count(absent.length, "subject")}`),
        names,
        inStretches(names, absent, ({ name }) => h("li.chip", name)),
      ),
  );
}
