// A plan: look a tile up, and tick the tiles off in order.

import { content, say } from "./content.js";
import { byId, dialog, enable, onKeys, onPress, onSubmit, part, toast } from "./dom.js";
import { handleGestures } from "./gestures.js";
import { overlap } from "./paint.js";
import {
  longerSide,
  matchesOf,
  paintChosen,
  paintLaid,
  paintSmallStatues,
  spotAfter,
  spotAt,
  spots,
  widestTile,
} from "./spots.js";
import { onStoredElsewhere, Progress, recall } from "./storage.js";
import { copiesOf, offerTables } from "./tables.js";
import { Viewer } from "./viewer.js";

// These sizes are in pixels.
const LEAST_READABLE = 8;
const CHOSEN_SIZE = 64;

const viewer = new Viewer(LEAST_READABLE);
const laidBox = byId("laid", HTMLInputElement);
const wanted = byId("wanted", HTMLInputElement);
const [firstField, lastField] = ["first", "last"].map((id) => byId(id, HTMLInputElement));
/** @type {Progress<number>} The numbers of the tiles that are ticked off. */
const ticks = new Progress("ticks");
let ticked = new Set();
/** @type {import("./spots.js").Spot | undefined} */
let chosen;
/** @type {Landmark | undefined} The statue or block that a search found, in place of a tile. */
let landmark;
/** @type {typeof spots} */
let laidSpots = [];

/** @param {import("./spots.js").Spot} spot */
const isToLay = (spot) => !ticked.has(spot.number);

/** Show the ticks as they are stored, which another tab may have changed. */
function showProgress() {
  ticked = ticks.items;
  laidSpots = spots.filter((spot) => !isToLay(spot));
  const [laid, all] = [laidSpots.length, spots.length];
  Object.assign(byId("progress", HTMLProgressElement), { max: all || 1, value: laid });
  part("count").textContent = say("progress", { laid, all });
  part("prompt").textContent = chosen || landmark ? "" : say(laid < all ? "pick" : "all-laid");
  const move = moveToHere();
  enable("next", chosen !== undefined || laid < all);
  enable("back", Boolean(move ?? previous()));
  byId("back-icon", SVGElement).setAttribute("href", move ? "#i-undo" : "#i-back");
  byId("ticks", SVGElement).toggleAttribute("hidden", !chosen);
  laidBox.checked = chosen !== undefined && !isToLay(chosen);
  viewer.repaint();
}

/**
 * Open the card of a tile, a statue or a block. With none, close the card.
 * @param {import("./spots.js").Spot | Landmark | undefined} found
 */
function choose(found) {
  [chosen, landmark] = found && "number" in found ? [found, undefined] : [undefined, found];
  const cut = chosen?.cut ?? null;
  part("tile").hidden = !found;
  part("tick").hidden = !chosen;
  part("name").textContent = chosen ? say("tile", { label: chosen.label }) : (landmark?.name ?? "");
  part("facts").innerHTML = (found?.facts ?? []).map((index) => content.facts[index]).join("");
  part("cut").hidden = cut === null;
  part("cut").replaceChildren(...copiesOf(`#cut-${cut} > :is(h3, svg)`));
  part("cut-words").replaceChildren(...cutWords(cut));
  part("panel").classList.toggle("with-cut", cut !== null);
  part("card").scrollTop = 0;
  revealChosen();
  toast("");
  showProgress();
}

/**
 * Return a cut's own notes, and then the unit and the instructions that hold for every cut.
 * @param {number | null} cut
 */
function cutWords(cut) {
  return cut === null ? [] : [...copiesOf(`#cut-${cut} > p`), ...copiesOf("#cuts > p")];
}

/** Bring the chosen thing into sight, at the zoom that suits a whole tile. */
function revealChosen() {
  const bounds = (chosen ?? landmark)?.bounds;
  if (!bounds) return;
  const { width, height } = viewer.camera.room;
  const pixels = (CHOSEN_SIZE * longerSide(bounds)) / widestTile;
  viewer.camera.reveal(bounds, Math.min(pixels, width, height));
}

function enlargeCut() {
  if (!chosen || chosen.cut === null) return;
  part("large-title").textContent = content.cuts[chosen.cut][1];
  part("large-picture").replaceChildren(...copiesOf(`#cut-${chosen.cut} > svg`));
  part("large-words").replaceChildren(...cutWords(chosen.cut));
  dialog("large").showModal();
}

/** Return the tile before the chosen one, or with none chosen the last that is laid. */
function previous() {
  return chosen ? spots[chosen.index - 1] : laidSpots.at(-1);
}

/** Return the last move, if that is what brought the reader to the tile that is now chosen. */
function moveToHere() {
  const move = ticks.lastMove;
  return move?.place?.to === (chosen?.number ?? null) ? move : undefined;
}

/**
 * Tick and untick tiles as one move that Back can undo, and go on to the next tile to lay.
 * @param {number[]} added
 * @param {number[]} removed
 * @param {typeof chosen} after The next tile is looked for after this one, or else from the start.
 */
function tickAndGoOn(added, removed, after) {
  const [before, adding, removing] = [ticks.items, new Set(added), new Set(removed)];
  const next = spotAfter(
    after,
    ({ number }) => removing.has(number) || !(before.has(number) || adding.has(number)),
  );
  const move = ticks.change(added, removed, {
    from: chosen?.number ?? null,
    to: next?.number ?? null,
  });
  choose(next);
  announce(move.added, move.removed);
}

/**
 * Say which ticks have just changed.
 * @param {number[]} added
 * @param {number[]} removed
 */
function announce(added, removed) {
  const numbers = added.length ? added : removed;
  const label = spots.find(({ number }) => number === numbers[0])?.label ?? "";
  if (numbers.length === 1) toast(say(added.length ? "ticked" : "unticked", { label }));
  else if (numbers.length)
    toast(say(added.length ? "ticks-added" : "ticks-removed", { tiles: numbers.length }));
}

function goNext() {
  if (chosen) tickAndGoOn([chosen.number], [], chosen);
  else choose(spots.find(isToLay));
}

function goBack() {
  const move = moveToHere();
  if (!move) return choose(previous() ?? chosen);
  ticks.undo();
  choose(spots.find(({ number }) => number === move.place?.from));
  announce(move.removed, move.added);
}

/** Labels, marks and names may repeat, so the same search again goes on to the next match. */
function find() {
  const label = wanted.value.trim();
  if (!label) return;
  const matches = matchesOf(label);
  if (!matches.length) return toast(say("not-found", { label }));
  const current = matches.findIndex((match) => match === (chosen ?? landmark));
  choose(matches[(current + 1) % matches.length]);
  part("name").focus(); // A phone then puts its keyboard away.
}

/** Ask for a range. Left empty, it runs from the first tile that is not laid to the chosen one. */
function openRange() {
  const start = (spots.find(isToLay) ?? spots[0]).number;
  const limits = { min: spots[0].number, max: spots[spots.length - 1].number, value: "" };
  Object.assign(firstField, limits, { placeholder: start });
  Object.assign(lastField, limits, { placeholder: Math.max(start, chosen?.number ?? 0) });
  dialog("range").showModal();
}

/** @param {boolean} isLaid */
function markRange(isLaid) {
  const ends = [firstField, lastField].map((field) => Number(field.value || field.placeholder));
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  const numbers = spots.map(({ number }) => number).filter((n) => first <= n && n <= last);
  dialog("range").close();
  tickAndGoOn(isLaid ? numbers : [], isLaid ? [] : numbers, undefined);
}

function clearTicks() {
  if (!confirm(say("clear-sure"))) return;
  dialog("range").close();
  tickAndGoOn([], [...ticks.items], undefined);
}

/** Take over the ticks of an earlier version of this page, and the tiles that `--keep` named. */
function adoptTicks() {
  for (const key of content.formerKeys) {
    const stored = recall("laid", key);
    if (Array.isArray(stored)) ticks.adopt(key, stored);
  }
  ticks.adopt(content.kept.key, content.kept.numbers);
  ticked = ticks.items;
}

viewer.onResize = revealChosen;
viewer.overlay = () => {
  const { seen, scale } = viewer.camera;
  const laid = laidSpots.filter((spot) => overlap(spot.bounds, seen));
  paintLaid(viewer, laid);
  paintSmallStatues(viewer);
  if (chosen) paintChosen(viewer.pen, chosen, 1 / scale);
  return laid.length;
};
handleGestures(viewer, { tap: (point) => choose(spotAt(point)) });

// A phone shows its keypad of digits, unless there are letters, marks or names to search for.
const hasWords =
  content.cuts.length ||
  content.landmarks.some(({ facts }) => facts.length) ||
  spots.some((spot) => spot.label !== `${spot.number}`);
wanted.inputMode = hasWords ? "text" : "numeric";
// Typing replaces the last search. WebKit drops the selection just after a click, hence the timer.
wanted.addEventListener("focus", () => wanted.select());
wanted.addEventListener("click", () => setTimeout(() => wanted.select()));
laidBox.addEventListener("change", () => {
  const numbers = chosen ? [chosen.number] : [];
  ticks.change(laidBox.checked ? numbers : [], laidBox.checked ? [] : numbers);
  showProgress();
});
onSubmit("find", find);
onSubmit("ends", (button) => markRange(button === part("tick-range")));
onPress("next", goNext);
onPress("back", goBack);
onPress("cut", enlargeCut);
onPress("drop", () => choose(undefined));
onPress("open-range", openRange);
onPress("clear", clearTicks);
onKeys({ n: goNext, b: goBack, "/": () => wanted.focus(), escape: () => choose(undefined) });
onStoredElsewhere(showProgress);

part("panel").hidden = part("find").hidden = !spots.length;
offerTables();
adoptTicks();
choose(ticked.size ? spots.find(isToLay) : undefined);
