/**
 * Changes a card without moving what is below it on the screen, where a finger may be about to land.
 * The page scrolls by as much as the card grows or shrinks; at the top, the card keeps its height.
 * @param {HTMLElement} card
 * @param {() => void} change
 */
export function withoutLayoutShift(card, change) {
  const below = /** @type {HTMLElement | null} */ (card.nextElementSibling);
  const top = () => below?.getBoundingClientRect().top ?? Number.POSITIVE_INFINITY;
  const before = top();
  // A finger that has pressed something in the card is not over what is below.
  const isPressed = card.querySelector("[aria-busy=true]");
  change();
  card.style.minHeight = "";
  if (!below || isPressed || before >= innerHeight || top() === before) return;
  // A short page could not scroll far enough.
  below.style.minHeight = `${innerHeight - before}px`;
  scrollBy(0, top() - before);
  if (before - top() >= 1) card.style.minHeight = `${card.offsetHeight + before - top()}px`;
}
