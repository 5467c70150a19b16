// One pupil's board, and the rules for laying a tile on it.

const BARE = ".";

export class Board {
  /** @type {Laid[]} */
  tiles = [];

  /**
   * @param {Puzzle} puzzle
   * @param {Iterable<string>} laid The pupil's tiles, as `idOf` names them. Any tile that breaks
   *   the rules is left out.
   */
  constructor(puzzle, laid) {
    /** @type {Puzzle} */
    this.puzzle = puzzle;
    /** @type {string[][]} The board as it is typed. Each tile's number follows the hints'. */
    this.grid = puzzle.grid.map((row) => [...row]);
    const hints = this.grid.flat().reduce((most, label) => Math.max(most, Number(label) || 0), 0);
    for (const id of laid) {
      const tile = /** @type {Laid} */ (`${id}`.split(",").map(Number));
      if (!puzzle.turns[tile[0]] || !this.fits(tile)) continue;
      const label = `${hints + this.tiles.push(tile)}`;
      for (const [row, col] of this.squaresOf(tile)) this.grid[row][col] = label;
    }
  }

  get bareSquares() {
    return this.grid.flat().filter((label) => label === BARE).length;
  }

  /** The grid as `tileprint verify` reads it. */
  get text() {
    const width = this.grid.flat().reduce((most, label) => Math.max(most, label.length), 0);
    return this.grid
      .map((row) => `${row.map((each) => each.padStart(width)).join(" ")}\n`)
      .join("");
  }

  /** @param {Square} square */
  has([row, col]) {
    return this.grid[row]?.[col] !== undefined;
  }

  /** @param {Square} square */
  isBare([row, col]) {
    return this.grid[row]?.[col] === BARE;
  }

  /**
   * @param {Laid} tile
   * @returns {Square[]}
   */
  squaresOf([turn, top, left]) {
    return this.puzzle.turns[turn].squares.map(([row, col]) => [top + row, left + col]);
  }

  /**
   * Return the pupil's own tile on a square, if there is one. Hints are not the pupil's.
   * @param {Square} square
   */
  tileOn(square) {
    return this.tiles.find((tile) => this.squaresOf(tile).map(String).includes(`${square}`));
  }

  /** @param {number} turn */
  hasMore(turn) {
    const { most } = this.puzzle.turns[turn];
    return most === null || this.tiles.filter((tile) => tile[0] === turn).length < most;
  }

  /** @param {Laid} tile */
  fits(tile) {
    return this.hasMore(tile[0]) && this.squaresOf(tile).every((square) => this.isBare(square));
  }

  /**
   * Return the tile whose dot is on a square. If that does not fit, return one of the same turn
   * that covers the square and does fit.
   * @param {number} turn
   * @param {Square} square
   */
  over(turn, square) {
    const ways = this.waysOver(turn, square);
    return ways.find((tile) => this.fits(tile)) ?? ways[0];
  }

  /**
   * Return every way to lay one turn of the tile so that it covers a square, fitting or not.
   * @param {number} turn
   * @param {Square} square
   * @returns {Laid[]}
   */
  waysOver(turn, [row, col]) {
    return this.puzzle.turns[turn].squares.map(([down, right]) => [turn, row - down, col - right]);
  }
}

/**
 * Return the name under which a laid tile is stored.
 * @param {Laid} tile
 */
export function idOf(tile) {
  return tile.join();
}
