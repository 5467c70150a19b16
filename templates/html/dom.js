// Small helpers for the page's elements. Text is only ever set as text.

const TOAST_MS = 2500;
let toastTimer = 0;

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}.`);
  return found;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * A new element, which reads in the direction of its own text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  if (typeof children[0] === "string") made.dir = "auto";
  made.append(...children);
  return made;
}

/**
 * @param {string} id
 * @param {() => void} act
 */
export function onPress(id, act) {
  part(id).addEventListener("click", () => act());
}

/**
 * Show words over the picture for a moment, or with none take them away.
 * @param {string} words
 */
export function toast(words) {
  clearTimeout(toastTimer);
  part("message").textContent = words;
  if (words) toastTimer = setTimeout(toast, TOAST_MS, "");
}

/**
 * Act on keys, unless they belong to a field, a dialog or the browser.
 * @param {EventTarget} target
 * @param {Record<string, () => void>} actions By the key's name in lower case.
 */
export function onKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.ctrlKey || event.metaKey || event.altKey) return;
    const owners = "input:not([type=checkbox]), dialog";
    const isTaken = event.target instanceof Element && event.target.closest(owners);
    const act = actions[event.key.toLowerCase()];
    if (!act || isTaken || event.defaultPrevented) return;
    event.preventDefault();
    act();
  });
}
