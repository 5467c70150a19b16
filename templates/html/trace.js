// Read the path of a finger on the board as the tile that it meant to draw.

import { squareAt } from "./pieces.js";

// These lengths are shares of a square's side.
/** A path is followed in steps this long, so that a quick finger skips no square. */
const TRACE_STEP = 0.1;
/** A finger that gets this far in from a square's edges was surely meant to be on the square. */
const SURE_DEPTH = 0.25;
/** A finger that gets no farther than this from where it started may have meant a tap. */
const LONGEST_SLIP = 0.8;
/** A finger that is surely on more squares than this, beside the tile's own, drew no tile. */
const MOST_STRAY_SQUARES = 1;

export class Trace {
  /** @type {Map<string, {square: Square, depth: number}>} The squares touched, in order. */
  #touched = new Map();
  #puzzle;
  #start;
  #end;
  #reach = 0;

  /**
   * @param {Puzzle} puzzle
   * @param {Point} start
   */
  constructor(puzzle, start) {
    this.#puzzle = puzzle;
    this.#start = this.#end = start;
    this.#touch(start);
  }

  get squares() {
    return [...this.#touched.values()].map(({ square }) => square);
  }

  /** Whether the path is short enough for a tap that slipped. */
  get isSlip() {
    return this.#touched.size === 1 || this.#reach <= LONGEST_SLIP * this.#puzzle.pitch;
  }

  /** @param {Point} to */
  extend(to) {
    const [from, start] = [this.#end, this.#start];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const steps = Math.ceil(Math.hypot(dx, dy) / (TRACE_STEP * this.#puzzle.pitch));
    for (let step = 1; step <= steps; step++) {
      this.#touch({ x: from.x + (dx * step) / steps, y: from.y + (dy * step) / steps });
    }
    this.#reach = Math.max(this.#reach, Math.hypot(to.x - start.x, to.y - start.y));
    this.#end = to;
  }

  /**
   * Return the tile that fits, covers the first square, and lies wholly on the path. Of several,
   * the one whose squares the finger was deepest in wins, and then the one that it finished first.
   * @param {import("./board.js").Board} board
   */
  tileOn(board) {
    const order = [...this.#touched.keys()];
    const depthAt = (/** @type {string} */ name) => this.#touched.get(name)?.depth ?? 0;
    const sure = order.filter((name) => depthAt(name) === SURE_DEPTH);
    const candidates = this.#puzzle.turns
      .flatMap((_, turn) => board.waysOver(turn, this.squares[0]))
      .map((tile) => ({ tile, names: board.squaresOf(tile).map(String) }))
      .filter(({ names }) => names.length > 1 && names.every((name) => this.#touched.has(name)))
      .filter(
        ({ names }) => sure.filter((name) => !names.includes(name)).length <= MOST_STRAY_SQUARES,
      )
      .filter(({ tile }) => board.fits(tile))
      .map(({ tile, names }) => ({
        tile,
        depth: names.reduce((sum, name) => sum + depthAt(name), 0),
        finish: Math.max(...names.map((name) => order.indexOf(name))),
      }));
    return candidates.sort((a, b) => b.depth - a.depth || a.finish - b.finish).at(0)?.tile;
  }

  /** @param {Point} point */
  #touch(point) {
    const { origin, pitch } = this.#puzzle;
    const square = squareAt(this.#puzzle, point);
    const [down, across] = [
      (point.y - origin[1]) / pitch - square[0],
      (point.x - origin[0]) / pitch - square[1],
    ];
    const depth = Math.min(down, 1 - down, across, 1 - across, SURE_DEPTH);
    const before = this.#touched.get(`${square}`)?.depth ?? 0;
    this.#touched.set(`${square}`, { square, depth: Math.max(before, depth) });
  }
}
