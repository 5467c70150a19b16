// Handouts to play: pick a tile, and lay, draw or lift it.

import { Board, includes } from "./board.js";
import { content, say } from "./content.js";
import { byId, element, onKeys, onPress, part, toast } from "./dom.js";
import { handleGestures } from "./gestures.js";
import { paintSquare, paintTile, squareAt, squareBounds, trayPicture } from "./pieces.js";
import { handIn, offerPupils } from "./pupils.js";
import { keep, recall } from "./storage.js";
import { offerSections } from "./tables.js";
import { Viewer } from "./viewer.js";

const LEAST_TEXT_PIXELS = 6;
/** A board of no more squares a side needs the room more than it needs buttons to zoom. */
const SMALL_BOARD = 10;

const viewer = new Viewer(LEAST_TEXT_PIXELS);
let board = new Board(content.puzzles[0], []);
/** The turn that is in the hand. */
let held = 0;
/** @type {Square | null} Where the mouse or the arrow keys are. */
let cursor = null;
/** @type {Square[]} The squares that a finger has dragged across. */
let drawn = [];

/** @param {number} index */
function openPuzzle(index) {
  const puzzle = content.puzzles[index];
  board = new Board(puzzle, recall(puzzle.code));
  part("task").textContent = puzzle.task;
  part("tray").replaceChildren(...puzzle.turns.map(trayButton));
  viewer.show(content.pages[index]);
  hold(0);
  showBoard();
}

/**
 * @param {Turn} turn
 * @param {number} index
 */
function trayButton(turn, index) {
  const button = element("button", trayPicture(board.puzzle, turn));
  button.setAttribute("aria-label", turn.name);
  button.addEventListener("click", () => hold(index));
  return button;
}

/** @param {number} turn */
function hold(turn) {
  held = turn % board.puzzle.turns.length;
  for (const [index, button] of [...part("tray").children].entries()) {
    button.setAttribute("aria-pressed", `${index === held}`);
  }
  viewer.repaint();
}

function showBoard() {
  const squares = board.bareSquares;
  keep(board.puzzle.code, board.tiles);
  part("tray").hidden = !squares;
  part("solved").hidden = squares > 0;
  part("state").textContent = say("left", { squares });
  byId("turn", HTMLButtonElement).disabled = !squares;
  byId("undo", HTMLButtonElement).disabled = !board.history.length;
  byId("restart", HTMLButtonElement).disabled = !board.tiles.length;
  toast(squares ? "" : say("solved"));
  viewer.repaint();
}

/** @param {Laid[]} tiles */
function changeTo(tiles) {
  board.change(tiles);
  showBoard();
}

function undo() {
  board.undo();
  showBoard();
}

/** @param {Laid | undefined} tile */
function lay(tile) {
  if (tile && board.fits(tile)) changeTo([...board.tiles, tile]);
  else toast(say(tile && !board.hasMore(tile[0]) ? "none-left" : "no-fit"));
}

/** @param {Square} square */
function layOrLift(square) {
  const lifted = board.tileOn(square);
  if (lifted) {
    hold(lifted[0]);
    changeTo(board.tiles.filter((tile) => tile !== lifted));
  } else if (board.isBare(square)) lay(board.over(held, square));
  else if (board.has(square)) toast(say("fixed"));
}

/**
 * A drag from a bare square draws a tile. Going back over a square takes back those after it.
 * @param {Point} from
 * @returns {import("./gestures.js").Stroke | null}
 */
function drawFrom(from) {
  const first = squareAt(board.puzzle, from);
  if (!board.isBare(first)) return null;
  drawn = [first];
  return {
    move(to) {
      const square = squareAt(board.puzzle, to);
      const again = drawn.findIndex((each) => includes([each], square));
      drawn = again < 0 ? [...drawn, square] : drawn.slice(0, again + 1);
      viewer.repaint();
    },
    end(isMeant) {
      if (isMeant && drawn.length > 1) lay(board.covering(drawn));
      else if (isMeant) layOrLift(first);
      drawn = [];
      viewer.repaint();
    },
  };
}

/** @param {Square | null} square */
function pointAt(square) {
  cursor = square && board.has(square) ? square : null;
  viewer.repaint();
}

/**
 * @param {number} down
 * @param {number} right
 */
const stepping = (down, right) => () => {
  /** @type {Square} */
  const square = cursor ? [cursor[0] + down, cursor[1] + right] : [0, 0];
  if (!board.has(square)) return;
  pointAt(square);
  viewer.camera.reveal(squareBounds(board.puzzle, square));
  part("state").textContent = say("square", { row: square[0], col: square[1] });
};

viewer.overlay = () => {
  const [{ pen }, { puzzle, tiles }] = [viewer, board];
  for (const tile of tiles) paintTile(pen, puzzle, tile);
  for (const square of drawn) paintSquare(pen, puzzle, square, "drawn");
  if (cursor && !drawn.length) {
    if (board.isBare(cursor)) paintTile(pen, puzzle, board.over(held, cursor), true);
    paintSquare(pen, puzzle, cursor, "cursor");
  }
  return tiles.length;
};

const actAtCursor = () => (cursor ? layOrLift(cursor) : pointAt([0, 0]));
// These come before the viewer's own keys, which would pan.
onKeys(viewer.canvas, {
  arrowleft: stepping(0, -1),
  arrowright: stepping(0, 1),
  arrowup: stepping(-1, 0),
  arrowdown: stepping(1, 0),
  enter: actAtCursor,
  " ": actAtCursor,
});
onKeys(document, { r: () => hold(held + 1), u: undo });
handleGestures(viewer, {
  tap: (point) => layOrLift(squareAt(board.puzzle, point)),
  hover: (point) => pointAt(point && squareAt(board.puzzle, point)),
  drag: drawFrom,
});
onPress("turn", () => hold(held + 1));
onPress("undo", undo);
onPress("restart", () => changeTo([]));
onPress("copy", () => handIn(board.text));

if (Math.max(board.grid.length, board.grid[0].length) <= SMALL_BOARD) {
  part("zoom").hidden = true;
  viewer.camera.buttons = 0;
}
offerSections();
offerPupils(openPuzzle);
