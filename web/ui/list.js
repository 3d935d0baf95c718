import { guardMoved } from "./taps.js";

/**
 * Returns a function that makes the parent show a list of items. An item keeps its element for as
 * long as its key stays, and the element with the focus is never moved.
 * @template Item
 * @template {Element} E
 * @param {Element} parent
 * @param {object} view
 * @param {(item: Item) => unknown} [view.key] By default, its `id`.
 * @param {(item: Item) => E} view.create
 * @param {(element: E, item: Item) => void} [view.update] Runs for new elements too.
 * @returns {(items: Iterable<Item>) => void}
 */
export function keyedList(parent, { key = (item) => Object(item).id, create, update }) {
  /** @type {Map<unknown, E>} */
  let elements = new Map();
  return (items) => {
    const old = elements;
    elements = new Map();
    for (const item of items) {
      const element = old.get(key(item)) ?? create(item);
      update?.(element, item);
      elements.set(key(item), element);
    }
    const [before, after] = [[...old.values()], [...elements.values()]];
    if (before.length === after.length && before.every((row, i) => row === after[i])) return;
    guardMoved(parent, () => {
      for (const [id, element] of old) if (!elements.has(id)) element.remove();
      arrange(parent, after);
    });
  };
}

/** @param {Element} parent @param {Element[]} elements */
function arrange(parent, elements) {
  let place = parent.firstElementChild;
  for (const element of elements) {
    if (element === place || element.contains(document.activeElement)) {
      place = element.nextElementSibling;
    } else parent.insertBefore(element, place);
  }
}
