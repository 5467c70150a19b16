// The data that tileprint put in the page.

/** @returns {Promise<Content>} */
async function readContent() {
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
  if (typeof data !== "string") return data;
  const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(unpacked).json();
}

export const content = await readContent().catch((error) => {
  document.getElementById("failed")?.removeAttribute("hidden");
  throw error;
});

/**
 * A phrase of the wording, filled in.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return content.words[key].replace(/\{(\w+)\}/g, (blank, name) => String(values[name] ?? blank));
}
