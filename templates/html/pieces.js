// Paint a puzzle's tiles and squares: on the board, in the hand, and in the tray.

import { content } from "./content.js";
import { canvasFor, paint, paintDot, penOf } from "./paint.js";

const TRAY_PIXELS = 200;
// These lengths are shares of a square's side.
const [DOT_RADIUS, CURSOR_WIDTH, TRAY_MARGIN] = [0.17, 0.09, 0.06];
const FAINT = 0.45;

/**
 * @param {Puzzle} puzzle
 * @param {Point} point
 * @returns {Square}
 */
export function squareAt({ origin, pitch }, { x, y }) {
  return [Math.floor((y - origin[1]) / pitch), Math.floor((x - origin[0]) / pitch)];
}

/**
 * @param {Puzzle} puzzle
 * @param {Square} square
 * @returns {Bounds}
 */
export function squareBounds({ origin, pitch }, [row, col]) {
  const [x, y] = [origin[0] + col * pitch, origin[1] + row * pitch];
  return [x, y, x + pitch, y + pitch];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Puzzle} puzzle
 * @param {Laid} tile
 * @param {boolean} isHeld Whether the tile is only held over the board.
 */
export function paintTile(pen, puzzle, [turn, top, left], isHeld = false) {
  const [x, y] = squareBounds(puzzle, [top, left]);
  pen.save();
  pen.translate(x, y);
  pen.globalAlpha = isHeld ? FAINT : 1;
  paint(pen, puzzle.turns[turn].picture);
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Puzzle} puzzle
 * @param {Square} square
 * @param {"cursor" | "drawn"} kind
 */
export function paintSquare(pen, puzzle, square, kind) {
  const [[x, y], side] = [squareBounds(puzzle, square), puzzle.pitch];
  pen.save();
  pen.fillStyle = pen.strokeStyle = content.colors.accent;
  pen.lineWidth = CURSOR_WIDTH * side;
  pen.globalAlpha = kind === "drawn" ? FAINT : 1;
  if (kind === "drawn") pen.fillRect(x, y, side, side);
  else pen.strokeRect(x, y, side, side);
  pen.restore();
}

/**
 * Return a canvas with a tile for the tray, with a dot on the square that it is held by.
 * @param {Puzzle} puzzle
 * @param {Turn} turn
 */
export function trayPicture({ pitch, turns }, { picture, squares: [[row, col]] }) {
  const longest = Math.max(...turns.map((each) => each.picture.width));
  const side = longest + 2 * TRAY_MARGIN * pitch;
  const canvas = canvasFor({ width: side, height: side }, TRAY_PIXELS);
  const pen = penOf(canvas);
  pen.translate((side - picture.width) / 2, (side - picture.height) / 2);
  paint(pen, picture);
  paintDot(pen, { x: (col + 0.5) * pitch, y: (row + 0.5) * pitch }, DOT_RADIUS * pitch);
  return canvas;
}
