// Who is playing, what they have laid, and how they hand in their answer.

import { Board, idOf } from "./board.js";
import { content, say } from "./content.js";
import { byId, dialog, element, onPress, onSubmit, part } from "./dom.js";
import { keep, Progress, recall } from "./storage.js";

/** The squares of each turn in the tray of an earlier page: for L-tiles, and for dominoes. */
const FORMER_TRAYS = ["00 10 11, 00 01 10, 00 01 11, 01 10 11, 00", "00 01, 00 10, 00"];

/** @param {Puzzle} puzzle */
function nameTag({ name, code }) {
  return name ? [element("span", name), element("small", code)] : [code];
}

/**
 * Return what is stored under a name by an earlier version of the page, or null.
 * @param {string} name
 */
function recallFormer(name) {
  return content.formerKeys.map((key) => recall(name, key)).find(Boolean) ?? null;
}

/**
 * Go on with whoever played last, or else ask for a name.
 * @param {(index: number) => void} open Called with the index of each puzzle that is picked.
 */
export function offerPupils(open) {
  const who = dialog("who");
  const pick = (/** @type {number} */ index) => {
    keep("pupil", content.puzzles[index].code);
    part("pupil").replaceChildren(...nameTag(content.puzzles[index]));
    part("same-pupil").hidden = false;
    who.close();
    open(index);
  };
  for (const [index, puzzle] of content.puzzles.entries()) {
    const button = element("button", ...nameTag(puzzle));
    button.addEventListener("click", () => pick(index));
    part("pupils").append(button);
  }
  onPress("pupil", () => who.showModal());

  const lastCode = recall("pupil") ?? recallFormer("pupil");
  const last = content.puzzles.findIndex(({ code }) => code === lastCode);
  // Until a name is picked there is no puzzle to go back to.
  who.addEventListener("close", () => part("same-pupil").hidden && who.showModal());
  if (last >= 0 || content.puzzles.length === 1) pick(Math.max(last, 0));
  else who.showModal();
}

/**
 * Return a pupil's stored tiles.
 * @param {Puzzle} puzzle
 */
export function progressOf(puzzle) {
  /** @type {Progress<string>} */
  const progress = new Progress(`board ${puzzle.code}`);
  if (!progress.items.size && !progress.lastMove) progress.adopt("former", formerTiles(puzzle));
  return progress;
}

/**
 * Return the tiles that an earlier version of the page stored for a puzzle. That version kept
 * L-tiles and dominoes under one key, so tiles that could be of either kind are not returned.
 * @param {Puzzle} puzzle
 */
function formerTiles(puzzle) {
  const stored = recallFormer(puzzle.code);
  const ids = Array.isArray(stored)
    ? stored.filter(Array.isArray).map((tile) => idOf(/** @type {Laid} */ (tile)))
    : [];
  const allFit = (/** @type {Turn[]} */ turns) =>
    new Board({ ...puzzle, turns }, ids).tiles.length === ids.length;
  const trays = FORMER_TRAYS.map((tray) =>
    tray.split(", ").map((turn) => ({
      ...puzzle.turns[0],
      squares: turn.split(" ").map(([row, col]) => /** @type {Square} */ ([+row, +col])),
      most: turn === "00" ? 1 : null,
    })),
  );
  return allFit(puzzle.turns) && !trays.every(allFit) ? ids : [];
}

/**
 * Set up the two ways to hand in: the finished grid, and the reason why there can be none.
 * @param {() => Board} currentBoard
 */
export function offerHandingIn(currentBoard) {
  const reason = byId("reason", HTMLTextAreaElement);
  const reasonName = () => `reason ${currentBoard().puzzle.code}`;
  onPress("copy", () => handIn(currentBoard().puzzle, say("grid"), currentBoard().text));
  part("impossible").hidden = !content.impossible;
  onPress("impossible", () => {
    reason.value = recall(reasonName()) ?? "";
    dialog("why").showModal();
    reason.focus();
  });
  reason.addEventListener("input", () => keep(reasonName(), reason.value));
  onSubmit("explain", () => {
    dialog("why").close();
    const answer = `${content.impossible}: ${reason.value.trim()}\n`;
    handIn(currentBoard().puzzle, say("answer"), answer);
  });
}

/**
 * Copy an answer under the pupil's code and name, as `tileprint verify --key` reads it. The answer
 * is shown too, since a browser may keep a page from the clipboard.
 * @param {Puzzle} puzzle
 * @param {string} title
 * @param {string} answer
 */
async function handIn({ code, name }, title, answer) {
  const text = `${`${code} ${name}`.trim()}\n${answer}`;
  const field = byId("grid", HTMLTextAreaElement);
  Object.assign(field, { value: text, rows: text.split("\n").length });
  part("answer-title").textContent = title;
  dialog("answer").showModal();
  field.select();
  try {
    await navigator.clipboard.writeText(text);
    part("copied").textContent = say("copied");
  } catch {
    part("copied").textContent = say("not-copied");
  }
}
