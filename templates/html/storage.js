// Progress that outlives the page. A browser may refuse to keep it: then the page says so.

import { content } from "./content.js";
import { part } from "./dom.js";

/** @param {string} name */
const storageKey = (name) => `tileprint ${content.key} ${name}`;

/**
 * What was kept under a name, or null.
 * @param {string} name
 * @returns {unknown}
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(name)) ?? "null");
  } catch (error) {
    if (!(error instanceof SyntaxError)) part("not-kept").hidden = false;
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    part("not-kept").hidden = false;
  }
}
