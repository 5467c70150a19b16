// Which part of a picture is in sight. The screen is measured in CSS pixels.

const MARGIN = 8;
/** At the bottom, for the zoom buttons. */
const BUTTONS = 60;
const MOST_PIXELS_PER_MM = 24;

export class Camera {
  /** Pixels to a millimeter. */
  scale = 1;
  /** Where on the screen the picture's top left is. */
  x = 0;
  y = 0;
  screen = { width: 1, height: 1 };
  picture = { width: 1, height: 1 };
  /** Whether it shows the whole picture, and goes on doing so when the screen changes. */
  showsAll = true;

  /** @returns {Bounds} */
  get seen() {
    const end = this.toPicture({ x: this.screen.width, y: this.screen.height });
    return [-this.x / this.scale, -this.y / this.scale, end.x, end.y];
  }

  /** @param {Point} point */
  toPicture({ x, y }) {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  showAll() {
    this.scale = this.#leastScale;
    this.showsAll = true;
    this.x = (this.screen.width - this.picture.width * this.scale) / 2;
    const spare = this.screen.height - this.picture.height * this.scale;
    this.y = Math.max(MARGIN, (spare - BUTTONS) / 2);
  }

  /**
   * Any point of the picture can be brought to the middle of the screen, and no further.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const [x, y] = [this.screen.width / 2, this.screen.height / 2];
    this.x = clamped(this.x + dx, x - this.picture.width * this.scale, x);
    this.y = clamped(this.y + dy, y - this.picture.height * this.scale, y);
    this.showsAll = false;
  }

  /**
   * @param {number} factor
   * @param {Point} still The point of the screen that holds still.
   */
  zoom(factor, still = { x: this.screen.width / 2, y: this.screen.height / 2 }) {
    const least = this.#leastScale;
    const scale = clamped(this.scale * factor, least, Math.max(MOST_PIXELS_PER_MM, 2 * least));
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.x - still.x) * growth, (this.y - still.y) * growth);
  }

  /**
   * Bring a part of the picture into sight, moving only if it is not there already.
   * @param {Bounds} bounds
   * @param {number} pixels The least that it should measure on the screen.
   */
  reveal([left, top, right, bottom], pixels = 0) {
    const factor = pixels / (Math.max(right - left, bottom - top) * this.scale);
    const [seenLeft, seenTop, seenRight, seenBottom] = this.seen;
    const floor = seenBottom - (this.showsAll ? 0 : BUTTONS / this.scale);
    const isSeen = seenLeft <= left && seenTop <= top && right <= seenRight && bottom <= floor;
    if (isSeen && factor <= 1.01) return;
    if (factor > 1) this.zoom(factor);
    this.pan(
      this.screen.width / 2 - this.x - ((left + right) / 2) * this.scale,
      (this.screen.height - BUTTONS) / 2 - this.y - ((top + bottom) / 2) * this.scale,
    );
  }

  /** The whole picture fits, and leaves the corner with the buttons free. */
  get #leastScale() {
    const fitting = (/** @type {number} */ beside, /** @type {number} */ below) =>
      Math.min(
        Math.max(1, this.screen.width - 2 * MARGIN - beside) / this.picture.width,
        Math.max(1, this.screen.height - 2 * MARGIN - below) / this.picture.height,
      );
    return Math.max(fitting(0, BUTTONS - MARGIN), fitting(6 * BUTTONS, 0));
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamped(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
