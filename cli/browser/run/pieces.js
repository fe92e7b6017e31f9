// How entities, documents and concepts appear wherever they are named.
import { h } from "../dom.js";
import { dot } from "../parts.js";
import { address } from "../shell.js";

const FLAGS = {
  unreadable: "Unreadable",
  empty: "Empty",
  "name-absent": "Name not found",
  "several-bearers": "Several bearers",
};

export const flagsOf = (document) => document.flags.map((flag) => h("span.badge.warning", FLAGS[flag] ?? flag));

export const entityLink = (run, entity) =>
  h(
    "a.entity-link",
    { href: run.entityAt(entity), title: entity.label },
    dot(entity.colour),
    h("span.line", entity.label),
  );

export const conceptName = (run, title) =>
  run.source.explorable ? h("a", { href: address("explore", { title }) }, title) : h("span", title);

export const kindName = (kind) => kind.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/** A document's address is untrusted: only web addresses become links. */
export const origin = (url) =>
  /^https?:\/\//i.test(url)
    ? h("a.line.url", { href: url, target: "_blank", rel: "noopener noreferrer" }, url)
    : url && h("span.line.url", url);
