// A plan: look a tile up, and tick the tiles off in order.

import { say } from "./content.js";
import { byId, onKeys, onPress, part, toast } from "./dom.js";
import { handleGestures } from "./gestures.js";
import { overlap } from "./paint.js";
import { paintChosen, paintLaid, spotAfter, spotAt, spots } from "./spots.js";
import { keep, recall } from "./storage.js";
import { lineElement, offerSections } from "./tables.js";
import { Viewer } from "./viewer.js";

// In pixels.
const LEAST_READABLE = 8;
const CHOSEN_SIZE = 64;

const viewer = new Viewer(LEAST_READABLE);
const laidBox = byId("laid", HTMLInputElement);
const wanted = byId("wanted", HTMLInputElement);
/** The numbers that are ticked off. */
let ticked = recallTicks();
/** @type {import("./spots.js").Spot | undefined} */
let chosen;
/** @type {typeof spots} */
let laidSpots = [];

/** @param {import("./spots.js").Spot} spot */
const isToLay = (spot) => !ticked.has(spot.number);

function recallTicks() {
  const kept = recall("laid");
  return new Set(Array.isArray(kept) ? kept : []);
}

function keepTicks() {
  keep("laid", [...ticked]);
  showProgress();
}

function showProgress() {
  laidSpots = spots.filter((spot) => !isToLay(spot));
  const [laid, all] = [laidSpots.length, spots.length];
  Object.assign(byId("progress", HTMLProgressElement), { max: all || 1, value: laid });
  part("count").textContent = say("progress", { laid, all });
  part("prompt").textContent = chosen || !all ? "" : say(laid < all ? "pick" : "all-laid");
  byId("next", HTMLButtonElement).disabled = !chosen && laid === all;
  byId("back", HTMLButtonElement).disabled = !previous();
  byId("ticks", SVGElement).toggleAttribute("hidden", !chosen);
  laidBox.checked = chosen !== undefined && !isToLay(chosen);
  viewer.repaint();
}

/** @param {typeof chosen} spot */
function choose(spot) {
  chosen = spot;
  part("tile").hidden = !spot;
  if (spot) {
    const cut = spot.cut === null ? [] : [lineElement(spot.cut)];
    part("name").textContent = say("tile", { label: spot.label });
    part("facts").replaceChildren(...spot.facts.map(lineElement));
    part("cut").replaceChildren(...cut);
    part("cut").hidden = !cut.length;
    part("card").scrollTop = 0;
    part("cut").parentElement?.classList.toggle("cut", cut.length > 0);
    revealChosen();
  }
  toast("");
  showProgress();
}

/** A sliver is shown at the scale of a whole tile. */
function revealChosen() {
  if (!chosen) return;
  const [left, top, right, bottom] = chosen.bounds;
  const share = Math.max(right - left, bottom - top) / widestTile;
  viewer.camera.reveal(chosen.bounds, CHOSEN_SIZE * share);
}

function enlargeCut() {
  if (!chosen || chosen.cut === null) return;
  part("large-title").textContent = part("name").textContent;
  part("large-cut").replaceChildren(lineElement(chosen.cut));
  byId("large", HTMLDialogElement).showModal();
}

/** The tile before the chosen one, or else the last that is laid. */
function previous() {
  return chosen ? spots[chosen.index - 1] : laidSpots.at(-1);
}

function goNext() {
  if (chosen) ticked.add(chosen.number);
  keepTicks();
  choose(spotAfter(chosen, isToLay));
}

function goBack() {
  choose(previous() ?? chosen);
}

/** Letters repeat, so each search goes on to the next tile that has the letter. */
function find() {
  const label = wanted.value.trim();
  if (!label) return;
  const text = label.normalize("NFKC").toUpperCase();
  const found = spotAfter(chosen, (spot) => spot.label === text || spot.number === Number(text));
  if (!found) return toast(say("not-found", { label }));
  choose(found);
  part("name").focus(); // A phone then puts its keyboard away.
}

const widestTile = spots.reduce(
  (most, { bounds: [left, top, right, bottom] }) => Math.max(most, right - left, bottom - top),
  0,
);

viewer.onResize = revealChosen;
viewer.overlay = () => {
  const { seen, scale } = viewer.camera;
  const laid = laidSpots.filter((spot) => overlap(spot.bounds, seen));
  paintLaid(viewer.pen, laid);
  if (chosen) paintChosen(viewer.pen, chosen, 1 / scale);
  return laid.length;
};
handleGestures(viewer, { tap: (point) => choose(spotAt(point)) });

wanted.inputMode = spots.every((spot) => spot.label === `${spot.number}`) ? "numeric" : "text";
wanted.addEventListener("focus", () => wanted.select());
part("find").addEventListener("submit", (event) => {
  event.preventDefault();
  find();
});
laidBox.addEventListener("change", () => {
  if (chosen && !ticked.delete(chosen.number)) ticked.add(chosen.number);
  keepTicks();
});
onPress("next", goNext);
onPress("back", goBack);
onPress("cut", enlargeCut);
onPress("drop", () => choose(undefined));
onPress("clear", () => {
  if (!confirm(say("clear-sure"))) return;
  ticked.clear();
  keepTicks();
  byId("about", HTMLDialogElement).close();
});
onKeys(document, {
  n: goNext,
  b: goBack,
  "/": () => wanted.focus(),
  escape: () => choose(undefined),
});
// The same plan may be open twice, and neither must undo the other's ticks.
addEventListener("storage", () => {
  ticked = recallTicks();
  showProgress();
});

part("panel").hidden = part("find").hidden = !spots.length;
offerSections();
choose(ticked.size ? spots.find(isToLay) : undefined);
