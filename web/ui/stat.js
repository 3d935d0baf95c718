import { h, setText } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";

/**
 * The parts of a `stat`: a count, and a label that agrees with it.
 * @param {string} key The label's words.
 */
export function stat(key) {
  const [number, label] = [h("b", null, "–"), h("span", null, t(key))];
  /** @param {number | undefined} count */
  function show(count) {
    setText(number, count === undefined ? "–" : formatNumber(count));
    setText(label, t(key, { count: count ?? 0 }));
  }
  return { number, label, show };
}
