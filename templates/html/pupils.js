// Who is playing, and how they hand in their grid.

import { content, say } from "./content.js";
import { byId, element, onPress, part } from "./dom.js";
import { keep, recall } from "./storage.js";

/** @param {Puzzle} puzzle */
function nameTag({ name, code }) {
  return name ? [element("span", name), element("small", code)] : [code];
}

/**
 * Go on with whoever played last, or else ask.
 * @param {(index: number) => void} open Called with the index of each puzzle that is picked.
 */
export function offerPupils(open) {
  const dialog = byId("who", HTMLDialogElement);
  const pick = (/** @type {number} */ index) => {
    keep("pupil", content.puzzles[index].code);
    part("pupil").replaceChildren(...nameTag(content.puzzles[index]));
    part("same-pupil").hidden = false;
    dialog.close();
    open(index);
  };
  for (const [index, puzzle] of content.puzzles.entries()) {
    const button = element("button", ...nameTag(puzzle));
    button.addEventListener("click", () => pick(index));
    part("pupils").append(button);
  }
  onPress("pupil", () => dialog.showModal());

  const lastCode = recall("pupil");
  const last = content.puzzles.findIndex(({ code }) => code === lastCode);
  // Until a name is picked there is no puzzle to go back to.
  dialog.addEventListener("close", () => part("same-pupil").hidden && dialog.showModal());
  if (last >= 0 || content.puzzles.length === 1) pick(Math.max(last, 0));
  else dialog.showModal();
}

/**
 * Copy a grid, and show it: a browser may keep a page from the clipboard.
 * @param {string} grid
 */
export async function handIn(grid) {
  const field = byId("grid", HTMLTextAreaElement);
  Object.assign(field, { value: grid, rows: grid.split("\n").length });
  byId("answer", HTMLDialogElement).showModal();
  field.select();
  try {
    await navigator.clipboard.writeText(grid);
    part("copied").textContent = say("copied");
  } catch {
    part("copied").textContent = say("not-copied");
  }
}
