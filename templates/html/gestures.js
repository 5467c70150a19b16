// Move a viewer's camera by touch, mouse, keys and the zoom buttons.

import { onKeys, onPress } from "./dom.js";

/** A finger that moves fewer pixels than this has tapped. */
const TAP_SLOP = 10;
const ZOOM_STEP = 1.8;
const KEY_STEP = 80;
/** Turns of the wheel that double the size, in its pixels. A pinch on a touchpad sends fewer. */
const [WHEEL_DOUBLING, PINCH_DOUBLING] = [300, 80];
const WHEEL_LINE = 30;

/**
 * Points are in the picture's units.
 * @typedef {object} Touches
 * @property {(at: Point) => void} [tap]
 * @property {(at: Point | null) => void} [hover]
 * @property {(from: Point) => Stroke | null} [drag] Takes a drag, which then does not pan.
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
  onKeys(document, { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: showAll });
  onKeys(canvas, {
    arrowleft: moving(() => camera.pan(KEY_STEP, 0)),
    arrowright: moving(() => camera.pan(-KEY_STEP, 0)),
    arrowup: moving(() => camera.pan(0, KEY_STEP)),
    arrowdown: moving(() => camera.pan(0, -KEY_STEP)),
  });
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
function followPointers(viewer, { tap, hover, drag }) {
  const { canvas, camera } = viewer;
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
    if (isTap && apart(from, to) < TAP_SLOP) return;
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
      if (at && isTap && name === "pointerup") tap?.(camera.toPicture(at));
    });
  }
  canvas.addEventListener("pointerleave", () => hover?.(null));
  // A tap may move the controls under the finger, where its click would then press one.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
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
