import { h } from "../core/dom.js";

/**
 * A card with a title, and a line that says what it is for.
 * @param {string} title
 * @param {Child} advice
 * @param {Child[]} children
 */
export const panel = (title, advice, ...children) =>
  h(
    "section",
    { class: "card stack" },
    h("h2", null, title),
    advice && h("p", { class: "muted" }, advice),
    ...children,
  );
