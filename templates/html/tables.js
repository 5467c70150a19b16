// Lines of words, figures and small pictures: a tile's facts, the legend and the materials.

import { content } from "./content.js";
import { byId, element, onPress, part } from "./dom.js";
import { canvasFor, paint, penOf } from "./paint.js";

const PIXELS_PER_MM = 20;

/** @param {number} index Into `content.lines`. */
export function lineElement(index) {
  const { words, value, picture } = content.lines[index];
  const line = element("div", element("span", words));
  line.className = "line";
  if (value) line.append(element("b", value));
  if (picture) {
    const canvas = canvasFor(picture, PIXELS_PER_MM * Math.max(picture.width, picture.height));
    paint(penOf(canvas), picture);
    canvas.setAttribute("role", picture.text ? "img" : "presentation");
    if (picture.text) canvas.setAttribute("aria-label", picture.text);
    line.prepend(canvas);
  }
  return line;
}

/** Fill the dialog of the legend and the notes, and have its button open it. */
export function offerSections() {
  for (const { heading, lines } of content.sections) {
    const section = element("section", ...lines.map(lineElement));
    if (heading) section.prepend(element("h3", heading));
    part("sections").append(section);
  }
  onPress("open-about", () => byId("about", HTMLDialogElement).showModal());
}
