// One puzzle as it is played. What a tile may be is in the puzzle's `turns`.

const BARE = ".";

export class Board {
  /** @type {Laid[]} */
  tiles = [];
  /** @type {Laid[][]} */
  history = [];

  /**
   * @param {Puzzle} puzzle
   * @param {unknown} kept Tiles from storage. Any that break the rules are left out.
   */
  constructor(puzzle, kept) {
    /** @type {Puzzle} */
    this.puzzle = puzzle;
    /** @type {string[][]} */
    this.grid = this.#typed();
    for (const tile of Array.isArray(kept) ? kept : []) {
      const isTile = Array.isArray(tile) && tile.length === 3 && tile.every(Number.isInteger);
      const [turn, top, left] = isTile ? tile : [];
      if (puzzle.turns[turn] && this.fits([turn, top, left])) {
        this.#set([...this.tiles, [turn, top, left]]);
      }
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
   * The pupil's own tile on a square. A hint is not one.
   * @param {Square} square
   */
  tileOn(square) {
    return this.tiles.find((tile) => includes(this.squaresOf(tile), square));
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
   * A tile held over a square. Where it does not fit so, it slides to any place there that does.
   * @param {number} turn
   * @param {Square} square
   */
  over(turn, square) {
    const ways = this.#waysOver(turn, square);
    return ways.find((tile) => this.fits(tile)) ?? ways[0];
  }

  /**
   * The tile that covers just these squares, if there is one.
   * @param {Square[]} squares
   */
  covering(squares) {
    return this.puzzle.turns
      .flatMap((_, turn) => this.#waysOver(turn, squares[0]))
      .find((tile) => {
        const own = this.squaresOf(tile);
        return own.length === squares.length && own.every((each) => includes(squares, each));
      });
  }

  /** @param {Laid[]} tiles What is to lie on the board. `undo` takes it back. */
  change(tiles) {
    this.history.push(this.tiles);
    this.#set(tiles);
  }

  undo() {
    this.#set(this.history.pop() ?? this.tiles);
  }

  /**
   * @param {number} turn
   * @param {Square} square
   * @returns {Laid[]}
   */
  #waysOver(turn, [row, col]) {
    return this.puzzle.turns[turn].squares.map(([down, right]) => [turn, row - down, col - right]);
  }

  /** @param {Laid[]} tiles */
  #set(tiles) {
    this.tiles = tiles;
    this.grid = this.#typed();
  }

  /** Each tile has a number of its own, after those of the hints. */
  #typed() {
    const grid = this.puzzle.grid.map((row) => [...row]);
    const hints = grid.flat().reduce((most, label) => Math.max(most, Number(label) || 0), 0);
    for (const [index, tile] of this.tiles.entries()) {
      for (const [row, col] of this.squaresOf(tile)) grid[row][col] = `${hints + index + 1}`;
    }
    return grid;
  }
}

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export function includes(squares, [row, col]) {
  return squares.some((each) => each[0] === row && each[1] === col);
}
