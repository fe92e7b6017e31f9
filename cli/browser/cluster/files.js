// Takes files: dropped or chosen, alone or in folders.
import { count, fill, h } from "../dom.js";
import { button, field, loading, toast } from "../parts.js";
import { columnChoice, mayBeTable } from "./columns.js";

const MOST_BYTES = 200e6;
const NAMED = 6;
const TEXT_SEPARATOR = /^\s*-{3,}\s*$/m;
const DOCUMENTS = ["Drop files or a folder here", "Web pages, mail, PDF, Word, tables, bibliographies or archives"];

/** Files and pasted texts. `appendTo` adds them to a form, with ids for the texts that are not among the `taken`. */
export function documentInput(draft, taken = new Set()) {
  const files = fileInput(draft, "files", DOCUMENTS);
  const texts = draft.keep("texts", h("textarea", { rows: 5, placeholder: "The first text\n---\nThe second text" }));

  function pasted() {
    let serial = 0;
    return texts.value
      .split(TEXT_SEPARATOR)
      .filter((text) => text.trim())
      .map((text) => {
        while (taken.has(`text-${++serial}`));
        return { id: `text-${serial}`, text: text.trim() };
      });
  }

  async function appendTo(form) {
    const documents = pasted();
    if (!documents.length && files.isEmpty()) throw new Error("Add some documents first: drop files, or paste texts.");
    await files.appendTo(form, "columns");
    if (documents.length) form.append("pasted", new Blob([JSON.stringify(documents)]));
    return form;
  }

  return {
    element: [files.element, field("Or paste texts", texts, "Put a line of --- between one text and the next.")],
    heading: files.heading,
    appendTo,
  };
}

/** The files that a form sends as `part`. Its element says `change` whenever they or their columns do. */
export const fileInput = (draft, part, wording) => (draft.held[part] ??= newFileInput(draft, part, wording));

function newFileInput(draft, part, [invitation, kinds]) {
  const files = new Map();
  const [listing, preview] = [h(".chips", { "aria-live": "polite" }), h("")];
  let [previewed, choosing, choice] = [];

  function picker(label, attributes) {
    function onchange() {
      add([...input.files].map((file) => [file.webkitRelativePath || file.name, file]));
      input.value = "";
    }
    const input = h("input", { type: "file", hidden: true, onchange, ...attributes });
    return [button(label, () => input.click()), input];
  }

  async function add(named) {
    for (const [name, file] of named.filter(([name]) => !/(^|\/)\./.test(name))) {
      // Two files from different folders may have one name. One that was edited since replaces itself.
      let free = name;
      for (let copy = 2; await isAnother(files.get(free), file); copy++)
        free = name.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
      files.set(free, file);
    }
    draft.note();
    fill(
      listing,
      [...files.keys()].slice(0, NAMED).map((name) => h("span.chip", name)),
      files.size > NAMED && h("span.chip", `and ${count(files.size - NAMED, "more file")}`),
      files.size > 0 && button("Clear", () => (files.clear(), add([])), "link"),
    );
    const onlyTables = [...files.keys()].every(mayBeTable);
    const [name, file] = [...files].find(([name]) => onlyTables || (mayBeTable(name) && !name.includes("/"))) ?? [];
    if (file !== previewed && part !== "like") choosing = showColumns(name, (previewed = file));
  }

  async function showColumns(name, file) {
    fill(preview, file && loading("Reading the table…"));
    const found = file && (await columnChoice(name, file, () => draft.note()));
    if (file !== previewed) return;
    fill(preview, (choice = found)?.element);
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  async function ondrop(event) {
    event.preventDefault();
    zone.classList.remove("over");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    try {
      for (const [entry, file] of dropped) await add(entry?.isDirectory ? await filesIn(entry) : [[file.name, file]]);
    } catch (error) {
      toast(`That could not be read: ${error.message}`, "bad");
    }
  }

  async function appendTo(form, columns) {
    if ([...files.values()].reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
      throw new Error(`These files are over ${MOST_BYTES / 1e6} MB. Zip them, or send some now and add the rest.`);
    }
    const readable = await Promise.all([...files.values()].map(isUnchanged));
    const changed = [...files.keys()].filter((_, at) => !readable[at]);
    if (changed.length) {
      const which = changed.slice(0, NAMED).join(", ");
      throw new Error(`Changed or moved since it was chosen: ${which}. Choose it again, or clear the list.`);
    }
    await choosing;
    for (const [name, file] of files) form.append(part, file, name);
    if (choice && columns) form.append(columns, JSON.stringify(choice.changes()));
  }

  const zone = h(
    ".drop",
    {
      ondrop,
      ondragover: (event) => (event.preventDefault(), zone.classList.add("over")),
      ondragleave: () => zone.classList.remove("over"),
    },
    h("strong", invitation),
    h("span.muted", kinds),
    h(".row", picker("Choose files", { multiple: true }), picker("Choose a folder", { webkitdirectory: true })),
    listing,
  );
  const element = h(".stack", zone, preview);
  return { element, appendTo, isEmpty: () => !files.size, heading: (field) => choice?.heading(field) };
}

/** A browser refuses to read a file that has changed since it was chosen. */
const isUnchanged = (file) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => true,
      () => false,
    );

const isAnother = async (earlier, file) =>
  earlier && (earlier.size !== file.size || earlier.lastModified !== file.lastModified) && isUnchanged(earlier);

async function filesIn(folder) {
  const reader = folder.createReader();
  const found = [];
  for (let entries; (entries = await new Promise((...ends) => reader.readEntries(...ends))).length;) {
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      if (entry.isDirectory) found.push(...(await filesIn(entry)));
      else found.push([entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]);
    }
  }
  return found.sort(([a], [b]) => (a < b ? -1 : 1));
}
