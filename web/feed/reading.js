/** Whether moving a list would disturb its reader. */

const TOP_PX = 120;
const POINTER_REST_MS = 1_500;

const isScrolledDown = () => scrollY > TOP_PX;

/**
 * @param {HTMLElement} list
 * @returns {() => boolean} True while they are scrolled down, pointing, selecting or tabbing in it.
 */
export function watchReading(list) {
  let pointedAt = -Infinity;
  for (const type of ["pointerdown", "pointermove"]) {
    list.addEventListener(type, () => {
      pointedAt = performance.now();
    });
  }
  return () => {
    const selection = getSelection();
    return (
      isScrolledDown() ||
      performance.now() - pointedAt < POINTER_REST_MS ||
      Boolean(list.querySelector(":focus-visible") || document.querySelector("dialog[open]")) ||
      Boolean(selection && !selection.isCollapsed && list.contains(selection.anchorNode))
    );
  };
}
