import { h } from "../core/dom.js";

/** Sets what stands between backticks as something to type. @param {string} text */
export const withCode = (text) =>
  text.split("`").map((part, i) => (i % 2 ? h("code", { class: "typed" }, part) : part));
