// What the user has entered in a form. Typed text outlasts a reload; chosen files cannot, but outlast the view.
import { set } from "./dom.js";

const PREFIX = "namesakes-draft ";
const drafts = new Map();

export const draftOf = (name) => drafts.get(name) ?? drafts.set(name, new Draft(PREFIX + name)).get(name);

/** Empties the draft that was sent as this job, unless the user has gone on with it since. */
export function dropDraftOf(job) {
  const names = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
  for (const name of names.map((key) => key.slice(PREFIX.length))) {
    if (draftOf(name).values.job !== job.id) continue;
    sessionStorage.removeItem(PREFIX + name);
    drafts.delete(name);
  }
}

class Draft {
  held = {};

  constructor(key) {
    this.key = key;
    this.values = JSON.parse(sessionStorage.getItem(key)) ?? {};
  }

  note(changes = {}) {
    Object.assign(this.values, { job: null }, changes);
    try {
      sessionStorage.setItem(this.key, JSON.stringify(this.values));
    } catch {
      // Past the browser's quota, it lasts only as the files do.
    }
  }

  keep(name, control) {
    control.value = this.values[name] ?? control.value;
    return set(control, { oninput: () => this.note({ [name]: control.value }) });
  }
}
