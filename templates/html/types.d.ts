// The data in a page, as tileprint/renderers/html/ writes it. Lengths are millimeters.

type Point = { x: number; y: number };
/** Left, top, right and bottom. */
type Bounds = [number, number, number, number];
/** Row and column. */
type Square = [number, number];

/** Copies of one thing. */
interface Copies {
  /** x, y, x, y and so on. */
  at: number[];
  /** The bounds of a copy at 0, 0. */
  reach: Bounds;
}

interface Outlines extends Copies {
  path: string;
  fill: string | null;
  stroke: string | null;
  width: number;
  dash: number[];
}

interface Lettering extends Copies {
  texts: string[];
  size: number;
  color: string;
  bold: boolean;
  anchor: "start" | "middle" | "end";
  /** Counterclockwise. */
  degrees: number;
  /** The width that the longest text was given. */
  room: number;
}

interface Picture {
  width: number;
  height: number;
  /** Indexes into `Content.shapes`, from back to front. */
  shapes: number[];
  /** Its words, for a reader who cannot see it. */
  text: string;
}

interface Page extends Picture {
  background: string | null;
  heading: string;
}

interface Line {
  words: string;
  value: string;
  picture: Picture | null;
}

/** A tile of a plan. Its outline is an index into `Content.outlines`; the rest, into `lines`. */
type SpotRow = [
  number: number,
  label: string,
  x: number,
  y: number,
  outline: number,
  facts: number[],
  cut: number | null,
];

interface Turn {
  name: string;
  /** It is held by the first. */
  squares: Square[];
  most: number | null;
  picture: Picture;
}

interface Puzzle {
  code: string;
  name: string;
  task: string;
  origin: [number, number];
  pitch: number;
  grid: string[][];
  turns: Turn[];
}

/** A tile that a pupil has laid: an index into `Puzzle.turns`, and the top left of its box. */
type Laid = [turn: number, top: number, left: number];

interface Content {
  key: string;
  words: Record<string, string>;
  colors: Record<"background" | "ink" | "muted" | "rule" | "accent", string>;
  font: string;
  plays: boolean;
  pages: Page[];
  sections: { heading: string; lines: number[] }[];
  spots: SpotRow[];
  puzzles: Puzzle[];
  lines: Line[];
  outlines: { path: string; reach: Bounds }[];
  shapes: (Outlines | Lettering)[];
}
