// The tiles of a plan: where each is, and how it is marked when it is laid or chosen.

import { content } from "./content.js";
import { overlap, paintDot, penOf, shifted } from "./paint.js";

const LAID_OPACITY = 0.5;
// In pixels.
const [RIM, HALO, DOT] = [4, 9, 6];

const outlinePaths = content.outlines.map(({ path }) => new Path2D(path));
const probe = penOf(document.createElement("canvas"));

export const spots = content.spots.map(([number, label, x, y, outline, facts, cut], index) => {
  const [path, bounds] = [outlinePaths[outline], shifted(content.outlines[outline].reach, x, y)];
  return { index, number, label, x, y, path, bounds, facts, cut };
});

/** @typedef {(typeof spots)[number]} Spot */

/** @param {Point} point */
export function spotAt({ x, y }) {
  return spots.find(
    (spot) =>
      overlap(spot.bounds, [x, y, x, y]) &&
      probe.isPointInPath(spot.path, x - spot.x, y - spot.y, "evenodd"),
  );
}

/**
 * The first that passes a test, going on from one tile and then round from the start.
 * @param {Spot | undefined} last
 * @param {(spot: Spot) => boolean} test
 */
export function spotAfter(last, test) {
  return spots.slice(last ? last.index + 1 : 0).find(test) ?? spots.find(test);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Spot[]} laid
 */
export function paintLaid(pen, laid) {
  pen.fillStyle = content.colors.accent;
  pen.globalAlpha = LAID_OPACITY;
  for (const { x, y, path } of laid) {
    pen.translate(x, y);
    pen.fill(path, "evenodd");
    pen.translate(-x, -y);
  }
  pen.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Spot} spot
 * @param {number} pixel In the pen's units.
 */
export function paintChosen(pen, { x, y, path }, pixel) {
  pen.save();
  pen.translate(x, y);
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
