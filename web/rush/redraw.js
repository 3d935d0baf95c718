/** Parts of a page that are replaced while someone looks at them. */
import { fill } from "../core/dom.js";

/**
 * Returns a function that fills an element anew only when its key differs from the last.
 * @param {Element} element
 * @returns {(key: unknown, content: () => import("../core/dom.js").Child) => boolean}
 */
export function redrawer(element) {
  let last = "";
  return (key, content) => {
    if (JSON.stringify(key) === last) return false;
    last = JSON.stringify(key);
    fill(element, content());
    return true;
  };
}

/**
 * Where a press puts another button in its place, the second half of a double click would press that.
 * @template {HTMLElement} E
 * @param {E} element
 */
export function ignoreDoubleClicks(element) {
  /** @param {MouseEvent} event */
  function ignore(event) {
    if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  element.addEventListener("click", ignore, { capture: true });
  return element;
}
