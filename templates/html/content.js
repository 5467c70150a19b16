// Read the data that tileprint put in the page, and put the controls in the document's place.

/** The file as a viewer with no scripts shows it. The controls copy their tables from it. */
export const plainDocument = /** @type {HTMLElement} */ (document.getElementById("document"));

/** @returns {Promise<Content>} */
async function readContent() {
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
  if (typeof data !== "string") return data;
  const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(unpacked).json();
}

/** A browser in which the script fails to start shows the document, and no dead controls. */
function restoreDocument() {
  document.body.replaceChildren(plainDocument);
  document.getElementById("failed")?.removeAttribute("hidden");
}

document.getElementById("no-script")?.remove();
addEventListener("error", restoreDocument);
export const content = await readContent();
plainDocument.replaceWith(document.querySelector("template")?.content ?? "");
// The rest of the script runs before this timer does.
setTimeout(() => removeEventListener("error", restoreDocument));

/**
 * Return a phrase of the wording's `[screen]` table, with its {names} filled in.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return content.words[key].replace(/\{(\w+)\}/g, (blank, name) => String(values[name] ?? blank));
}
