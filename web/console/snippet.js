import { h } from "../core/dom.js";
import { publicUrl } from "../core/session.js";

/** The markup that puts a page in another site.
 * @param {string} path @param {string} title @param {number} height */
export const embedSnippet = (path, title, height) =>
  h("iframe", { src: publicUrl(`/embed${path}`), title, width: "100%", height }).outerHTML;
