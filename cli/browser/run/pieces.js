// How entities, documents and concepts appear wherever they are named.
import { h, number } from "../dom.js";
import { dot, section } from "../parts.js";
import { address } from "../shell.js";

export const SET_ASIDE = {
  unreadable: ["Unreadable", "It could not be read."],
  empty: ["Empty", "There is nothing in it to read."],
  "name-absent": ["Name not found", "It does not bear the name."],
  "another-name": ["Another name", "The name in it is like the one that was asked for, but is somebody else's."],
};

const flagName = (flag) => SET_ASIDE[flag]?.[0] ?? kindName(flag.replaceAll("-", " "));

/** Of a document or a bearer. */
export const flagsOf = ({ flags, set_aside, added, reviewed }) => [
  added && h("span.badge.running", "New"),
  reviewed && h("span.badge.done", "Reviewed"),
  !reviewed &&
    [...new Set([set_aside, ...flags])].filter(Boolean).map((flag) => h("span.badge.warning", flagName(flag))),
];

export const passage = ([before, name, after]) => [before, name && h("strong", name), after];

/** Links to the parts of a list. `choices` gives each one's label, and the test of what it holds. */
export function selections(choices, items, current, addressOf) {
  function link([name, [label, holds]]) {
    const size = items.filter(holds).length;
    const attributes = {
      href: addressOf(name),
      "aria-current": name === current && "true",
      "data-key": `show ${name}`,
    };
    return (size > 0 || name === current) && h("a.chip", attributes, label, h("small", number(size)));
  }
  return h(".chips.selections", Object.entries(choices).map(link));
}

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

export function evidence(items) {
  const strongest = Math.max(...items.map(({ weight }) => Math.abs(weight)), 1e-9);
  const row = ({ kind, weight, detail }) =>
    h(
      "li",
      h(".grow", kindName(kind), detail && h("small.muted.line", { title: detail }, detail)),
      h(`span.balance.${weight < 0 ? "against" : "for"}`, { style: { "--share": Math.abs(weight) / strongest } }),
      h("span.figure", `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`),
    );
  return items.length > 0 && section("Evidence against and for", h("ul.ranking", items.map(row)));
}

/** A document's address is untrusted: only web addresses become links. */
export const origin = (url) =>
  /^https?:\/\//i.test(url)
    ? h("a.line.url", { href: url, target: "_blank", rel: "noopener noreferrer" }, url)
    : url && h("span.line.url", url);
