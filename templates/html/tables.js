// Show the document's tables, such as the legend and the order, among the controls.

import { plainDocument } from "./content.js";
import { dialog, element, onPress, part } from "./dom.js";

/**
 * Return copies of the parts of the document that match a selector.
 * @param {string} selector
 */
export function copiesOf(selector) {
  return [...plainDocument.querySelectorAll(selector)].map((node) => node.cloneNode(true));
}

/**
 * Give a button to each table that names one. The button `open-about` shows the other tables,
 * under the help for the controls, which a document with no controls does without.
 */
export function offerTables() {
  /**
   * @param {string} title
   * @param {Node[]} tables
   */
  const open = (title, tables) => {
    part("about-title").textContent = title;
    part("sections").replaceChildren(...tables);
    dialog("about").showModal();
    dialog("about").scrollTop = 0;
  };
  const about = [...part("help").children, ...copiesOf(".table:not([data-button])")];
  onPress("open-about", () => open(document.title, about));
  for (const table of plainDocument.querySelectorAll("[data-button]")) {
    const name = table.getAttribute("data-button") ?? "";
    const button = element("button", name);
    button.addEventListener("click", () => open(name, [table.cloneNode(true)]));
    part("menu").append(button);
  }
}
