// Move a viewer's camera by touch, mouse, keys and the zoom buttons.

import { onKeys, onPress } from "./dom.js";

/** A finger that moves fewer pixels than this has tapped, unless the page allows more. */
const TAP_SLOP = 10;
/** A second tap makes a double tap if it comes within this time and this many pixels. */
const [DOUBLE_TAP_MS, DOUBLE_TAP_SLOP] = [300, 40];
/** For this long after a tap has taken effect, a press at the same place is taken for a slip. */
const LATE_TAP_MS = 400;
const ZOOM_STEP = 1.8;
const KEY_STEP = 80;
/** How many pixels of scrolling double the size: by a wheel, and by a pinch on a touchpad. */
const [WHEEL_DOUBLING, PINCH_DOUBLING] = [300, 80];
const WHEEL_LINE = 30;

/** The step that each arrow key takes, down and to the right. */
export const ARROWS = {
  arrowleft: [0, -1],
  arrowright: [0, 1],
  arrowup: [-1, 0],
  arrowdown: [1, 0],
};

/**
 * What a page does with the pointer. Points are in the picture's units.
 * @typedef {object} Touches
 * @property {(at: Point) => void} [tap]
 * @property {boolean} [tapsAtOnce] Whether a tap acts without waiting to see if it is a double tap.
 * @property {() => number} [slop] Returns how many pixels a tapping finger may slip.
 * @property {(at: Point | null) => void} [hover]
 * @property {(from: Point) => Stroke | null} [drag] Returns a stroke for a drag that must not pan.
 *
 * @typedef {{move: (to: Point) => void, end: (isMeant: boolean) => void}} Stroke
 */

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @param {Touches} touches
 */
export function handleGestures(viewer, touches = {}) {
  const { canvas, camera } = viewer;
  const moving = (/** @type {() => void} */ move) => () => {
    move();
    viewer.moved();
  };
  const zoomIn = moving(() => camera.zoom(ZOOM_STEP));
  const zoomOut = moving(() => camera.zoom(1 / ZOOM_STEP));
  const showAll = moving(() => camera.showAll());
  onPress("zoom-in", zoomIn);
  onPress("zoom-out", zoomOut);
  onPress("zoom-all", showAll);
  onKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: showAll });
  // Where a page has its own use for the arrows, they still pan with Shift.
  for (const [arrow, [down, right]] of Object.entries(ARROWS)) {
    const pan = moving(() => camera.pan(-right * KEY_STEP, -down * KEY_STEP));
    onKeys({ [arrow]: pan, [`shift+${arrow}`]: pan });
  }
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const turned = event.deltaY * (event.deltaMode ? WHEEL_LINE : 1);
    const doubling = event.ctrlKey ? PINCH_DOUBLING : WHEEL_DOUBLING;
    camera.zoom(2 ** (-turned / doubling), placeOf(event));
    viewer.moved();
  });
  followPointers(viewer, touches);
}

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @param {Touches} touches
 */
function followPointers(viewer, { tap, tapsAtOnce, slop, hover, drag }) {
  const { canvas, camera } = viewer;
  const onTap = tapsAtOnce
    ? (/** @type {Point} */ at) => tap?.(camera.toPicture(at))
    : tapOrZoom(viewer, tap);
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {Stroke | null} */
  let stroke = null;
  let isTap = false;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, placeOf(event));
    isTap = fingers.size === 1;
    stroke?.end(false);
    stroke = null;
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), placeOf(event)];
    if (!from) return hover?.(camera.toPicture(to));
    if (isTap && apart(from, to) < Math.max(TAP_SLOP, slop?.() ?? 0)) return;
    if (isTap) stroke = drag?.(camera.toPicture(from)) ?? null;
    isTap = false;
    fingers.set(event.pointerId, to);
    if (stroke) return stroke.move(camera.toPicture(to));
    const other = [...fingers.values()].find((finger) => finger !== to);
    camera.pan((to.x - from.x) / fingers.size, (to.y - from.y) / fingers.size);
    if (other) {
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      camera.zoom((apart(to, other) || 1) / (apart(from, other) || 1), middle);
    }
    viewer.moved();
  });

  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(name, (event) => {
      const at = fingers.get(event.pointerId);
      fingers.delete(event.pointerId);
      stroke?.end(name === "pointerup");
      stroke = null;
      if (at && isTap && name === "pointerup") onTap(at);
    });
  }
  canvas.addEventListener("pointerleave", () => hover?.(null));
  // The browser must make no gesture of its own from these touches. It would take a quick drag for
  // a fling and swallow the next tap to stop it, and it would follow a tap with a click.
  for (const name of ["touchmove", "touchend"]) {
    canvas.addEventListener(name, (event) => event.cancelable && event.preventDefault(), {
      passive: false,
    });
  }
}

/**
 * Return a handler for taps on the screen, which zooms at a double tap and else calls `tap`.
 * A tap may bring controls under the finger, so it waits until no second tap can follow.
 * @param {import("./viewer.js").Viewer} viewer
 * @param {Touches["tap"]} tap
 */
function tapOrZoom(viewer, tap) {
  /** @type {{at: Point, timer: number} | null} */
  let waiting = null;
  return (/** @type {Point} */ at) => {
    const isSecond = waiting !== null && apart(waiting.at, at) < DOUBLE_TAP_SLOP;
    clearTimeout(waiting?.timer);
    waiting = null;
    if (isSecond) {
      viewer.camera.zoom(ZOOM_STEP ** 2, at);
      return viewer.moved();
    }
    const point = viewer.camera.toPicture(at);
    const act = () => {
      waiting = null;
      ignoreLateTap(viewer.canvas, at);
      tap?.(point);
    };
    waiting = { at, timer: setTimeout(act, DOUBLE_TAP_MS) };
  };
}

/**
 * Keep the second tap of a slow double tap from pressing a control that the first one opened.
 * @param {HTMLCanvasElement} canvas
 * @param {Point} at The place of the first tap, on the canvas.
 */
function ignoreLateTap(canvas, at) {
  const { x, y } = canvas.getBoundingClientRect();
  const ignore = (/** @type {MouseEvent} */ event) => {
    if (apart(event, { x: x + at.x, y: y + at.y }) >= DOUBLE_TAP_SLOP) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, true);
  setTimeout(() => removeEventListener("click", ignore, true), LATE_TAP_MS);
}

/** @param {MouseEvent} event */
function placeOf(event) {
  return { x: event.offsetX, y: event.offsetY };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function apart(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
