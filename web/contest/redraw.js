import { fill } from "../core/dom.js";

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element only if what it shows has changed. Counts arrive many times a second, and must
 * not restart a countdown, reload a photo or take the focus from a link.
 * @param {Element} element
 * @param {unknown} facts All that the content depends on.
 * @param {() => import("../core/dom.js").Child} content
 */
export function redraw(element, facts, content) {
  const key = JSON.stringify([facts]);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, content());
}
