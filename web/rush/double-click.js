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
