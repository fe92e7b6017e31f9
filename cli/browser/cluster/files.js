// Takes documents: dropped files and folders, chosen files, and pasted texts.
import { count, fill, h } from "../dom.js";
import { button, field, toast } from "../parts.js";

const MOST_BYTES = 200e6;
const NAMED = 6;
const TEXT_SEPARATOR = /^\s*-{3,}\s*$/m;

/** `appendTo` adds them to a form. Pasted texts get ids that are not among the `taken` ones. */
export function documentInput(taken = new Set()) {
  const files = new Map();
  const listing = h(".chips", { "aria-live": "polite" });
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: chosen });
  const texts = h("textarea", { rows: 6, placeholder: "The first text\n---\nThe second text" });

  function chosen() {
    add([...picker.files].map((file) => [file.name, file]));
    picker.value = "";
  }

  function add(named) {
    for (const [name, file] of named) {
      let free = name;
      const differs = (other) => other && (other.size !== file.size || other.lastModified !== file.lastModified);
      for (let copy = 2; differs(files.get(free)); copy++) free = `${copy}/${name}`;
      files.set(free, file);
    }
    fill(
      listing,
      [...files.keys()].slice(0, NAMED).map((name) => h("span.chip", name)),
      files.size > NAMED && h("span.chip", `and ${count(files.size - NAMED, "more file")}`),
      files.size > 0 && button("Clear", () => (files.clear(), add([])), "link"),
    );
  }

  async function ondrop(event) {
    event.preventDefault();
    zone.classList.remove("over");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    try {
      for (const [entry, file] of dropped) {
        add(
          entry?.isDirectory ? await filesIn(entry, dropped.length > 1 ? `${entry.name}/` : "") : [[file.name, file]],
        );
      }
    } catch (error) {
      toast(`That could not be read: ${error.message}`, "bad");
    }
  }

  const zone = h(
    ".drop",
    {
      ondrop,
      ondragover: (event) => (event.preventDefault(), zone.classList.add("over")),
      ondragleave: () => zone.classList.remove("over"),
    },
    h("strong", "Drop files or a folder here"),
    h("span.muted", "Web pages, text, PDF, Word, tables, JSON or archives"),
    button("Choose files", () => picker.click()),
    picker,
    listing,
  );

  function pasted() {
    let serial = 0;
    return texts.value
      .split(TEXT_SEPARATOR)
      .filter((text) => text.trim())
      .map((text) => {
        while (taken.has(`text-${++serial}`));
        return JSON.stringify({ id: `text-${serial}`, text: text.trim() });
      });
  }

  function appendTo(form) {
    const lines = pasted();
    if (!lines.length && !files.size) throw new Error("Add some documents first: drop files, or paste texts.");
    if ([...files.values()].reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
      throw new Error(`These files are over ${MOST_BYTES / 1e6} MB. Zip them, or use \`namesakes cluster\`.`);
    }
    for (const [name, file] of files) form.append("files", file, name);
    if (lines.length) form.append("files", new Blob([lines.join("\n")]), "pasted.jsonl");
    return form;
  }

  return {
    element: [zone, field("Or paste texts", texts, "Put a line of --- between one text and the next.")],
    appendTo,
  };
}

async function filesIn(folder, prefix) {
  const reader = folder.createReader();
  const found = [];
  for (let entries; (entries = await new Promise((...ends) => reader.readEntries(...ends))).length;) {
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      if (entry.isDirectory) found.push(...(await filesIn(entry, `${prefix}${entry.name}/`)));
      else found.push([prefix + entry.name, await new Promise((...ends) => entry.file(...ends))]);
    }
  }
  return found.sort(([a], [b]) => (a < b ? -1 : 1));
}
