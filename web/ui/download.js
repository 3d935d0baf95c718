import { h } from "../core/dom.js";
import { apiUrl, get } from "../sdk/api.js";
import { action } from "./action.js";

const SAVING_MS = 60_000;

/**
 * A link to an export. The page fetches the file, since a browser says nothing of a refused download.
 * @param {Child} label
 * @param {string} path
 * @param {Attributes} [attributes]
 */
export function downloadLink(label, path, attributes) {
  const link = h("a", { class: "button small", href: apiUrl(path), ...attributes }, label);
  return action(link, async (signal) => {
    /** @type {File} */
    const file = await get(path, { signal, slow: true, asFile: true });
    const href = URL.createObjectURL(file);
    h("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
  });
}
