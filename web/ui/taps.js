/** Keeps a tap from landing on something that its owner did not aim at. */
import { h } from "../core/dom.js";

/** Longer than the gap in a double tap, and shorter than it takes to see a change and act on it. */
export const SETTLE_MS = 400;

const cover = h("div", {
  class: "tap-cover",
  onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
});
let uncovering = 0;

/** Covers the place of a tap for a moment, so that a second tap there presses nothing.
 * @param {MouseEvent} click */
export function absorbSecondTap({ detail, clientX, clientY }) {
  if (!detail) return; // It came from the keyboard.
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  topLayer().append(cover);
  clearTimeout(uncovering);
  uncovering = setTimeout(() => {
    cover.remove();
    uncovering = 0;
  }, SETTLE_MS);
}

/** Call it when a dialog opens or closes, since an open one is above all that is outside it. */
export function raiseCover() {
  if (uncovering) topLayer().append(cover);
}

const topLayer = () => [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;

/**
 * Makes a change to a region. A button that it puts where another was takes no taps for a moment.
 * @param {Element} region
 * @param {() => void} change
 */
export function guardMoved(region, change) {
  const before = buttonsInSight(region);
  change();
  if (!before.length) return;
  for (const { button, box } of buttonsInSight(region)) {
    if (!before.some((old) => old.button !== button && overlap(old.box, box))) continue;
    button.classList.add("just-moved");
    setTimeout(() => button.classList.remove("just-moved"), SETTLE_MS);
  }
}

/** @param {Element} region */
const buttonsInSight = (region) =>
  [...region.querySelectorAll("button")]
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .filter(({ box }) => box.bottom > 0 && box.top < innerHeight);

/** Neighbours may share a border. @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
