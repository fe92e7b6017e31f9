import { h } from "../dom.js";
import { address } from "../shell.js";

export const conceptLink = (title) => h("a", { href: address("explore", { title }) }, title);
export const conceptChip = (title) => h("a.chip", { href: address("explore", { title }) }, title);
