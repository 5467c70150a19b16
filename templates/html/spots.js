// The tiles and statues of a plan: where each is, how it is found, and how it is marked.

import { content } from "./content.js";
import { overlap, paintDot, penOf, repaintText, shifted } from "./paint.js";

/** The chosen tile is tinted, since a revision's new tiles have a rim in the same color. */
const CHOSEN_TINT = 0.2;
// These lengths are in pixels.
const [RIM, HALO, DOT, JOINT] = [4, 9, 6, 1];
/** A statue that would be smaller than this on the screen gets a ring this large. */
const STATUE_RING = 18;
/** With more statues than this, rings would hide the plan, so each statue gets a small dot. */
const [MOST_RINGS, STATUE_DOT] = [50, 4];
/** The joints between laid tiles are left out where a tile is smaller than this. */
const LEAST_JOINTED = 8;
/** Laid tiles are painted in runs of this many, since one path of thousands is slow to fill. */
const LAID_RUN = 64;

const outlinePaths = content.outlines.map(({ path }) => new Path2D(path));
const probe = penOf(document.createElement("canvas"));

export const spots = content.spots.map(([number, label, x, y, outline, facts, cut], index) => {
  const [path, bounds] = [outlinePaths[outline], shifted(content.outlines[outline].reach, x, y)];
  return { index, number, label, x, y, path, bounds, facts, cut };
});

/** @typedef {(typeof spots)[number]} Spot */

/** @param {Bounds} bounds */
export function longerSide([left, top, right, bottom]) {
  return Math.max(right - left, bottom - top);
}

export const widestTile = spots.reduce((most, spot) => Math.max(most, longerSide(spot.bounds)), 0);

/** @param {Point} point */
export function spotAt({ x, y }) {
  return spots.find(
    (spot) =>
      overlap(spot.bounds, [x, y, x, y]) &&
      probe.isPointInPath(spot.path, x - spot.x, y - spot.y, "evenodd"),
  );
}

/**
 * Return the first tile after `last` that passes a test, going round to the start if need be.
 * @param {Spot | undefined} last
 * @param {(spot: Spot) => boolean} test
 */
export function spotAfter(last, test) {
  return spots.slice(last ? last.index + 1 : 0).find(test) ?? spots.find(test);
}

/**
 * Return a text as a search compares it: in lower case, and with no accents or spaces.
 * @param {string} text
 */
function folded(text) {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}\s]/gu, "")
    .toLowerCase();
}

/**
 * Return the tiles that have a number, a label or a cut's mark, and then the statues and blocks
 * whose names hold the text.
 * @param {string} text
 * @returns {(Spot | Landmark)[]}
 */
export function matchesOf(text) {
  const query = folded(text);
  const asMarks = [query, folded(text.split(" ").at(-1) ?? "")]; // "C 7" and "cut C7" find C7.
  const cut = content.cuts.findIndex(([mark]) => asMarks.includes(folded(mark)));
  const tiles = spots.filter(
    (spot) =>
      spot.number === Number(query) || spot.label.toLowerCase() === query || spot.cut === cut,
  );
  if (tiles.length) return tiles;
  // A mistyped number must not find "Column 12" in place of saying that there is no such tile.
  if (/^\d+$/.test(query)) return [];
  return content.landmarks.filter(({ name }) => folded(name).includes(query));
}

/**
 * Paint the laid tiles in the accent color, and their numbers in the color of the page. A gray
 * would pass for a product, such as slate.
 * @param {import("./viewer.js").Viewer} viewer
 * @param {Spot[]} laid
 */
export function paintLaid({ pen, camera, leastText }, laid) {
  const { accent, background } = content.colors;
  const [page] = content.pages;
  const hasJoints = widestTile * camera.scale >= LEAST_JOINTED;
  const all = new Path2D();
  pen.save();
  pen.fillStyle = accent;
  pen.strokeStyle = hasJoints ? background : accent;
  pen.lineWidth = JOINT / camera.scale;
  for (let start = 0; start < laid.length; start += LAID_RUN) {
    const run = new Path2D();
    for (const { x, y, path } of laid.slice(start, start + LAID_RUN))
      run.addPath(path, { e: x, f: y });
    pen.fill(run, "evenodd");
    pen.stroke(run);
    if (hasJoints) all.addPath(run);
  }
  if (hasJoints && laid.length) {
    pen.clip(all, "evenodd");
    repaintText(pen, page, camera.seen, leastText, background);
  }
  pen.restore();
}

/**
 * Mark each statue that is too small to be seen at the present zoom.
 * @param {import("./viewer.js").Viewer} viewer
 */
export function paintSmallStatues({ pen, camera }) {
  const statues = content.landmarks.filter(({ color }) => color);
  const hasRings = statues.length <= MOST_RINGS;
  const size = (hasRings ? STATUE_RING : STATUE_DOT) / camera.scale;
  for (const { bounds, color } of statues) {
    if (longerSide(bounds) >= (hasRings ? size / 2 : size) || !overlap(bounds, camera.seen))
      continue;
    const [x, y] = [(bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2];
    const disc = (/** @type {number} */ share, /** @type {string} */ fill) => {
      pen.beginPath();
      pen.arc(x, y, (share * size) / 2, 0, 2 * Math.PI);
      pen.fillStyle = fill;
      pen.fill();
    };
    disc(1, color);
    if (!hasRings) continue;
    disc(0.75, content.colors.background);
    disc(0.4, color);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Spot} spot
 * @param {number} pixel The size of a pixel in the pen's units.
 */
export function paintChosen(pen, { x, y, path }, pixel) {
  pen.save();
  pen.translate(x, y);
  pen.fillStyle = content.colors.accent;
  pen.globalAlpha = CHOSEN_TINT;
  pen.fill(path, "evenodd");
  pen.globalAlpha = 1;
  pen.lineJoin = "round";
  pen.strokeStyle = content.colors.background;
  pen.lineWidth = HALO * pixel;
  pen.stroke(path);
  pen.strokeStyle = content.colors.accent;
  pen.lineWidth = RIM * pixel;
  pen.stroke(path);
  paintDot(pen, { x: 0, y: 0 }, DOT * pixel);
  pen.restore();
}
