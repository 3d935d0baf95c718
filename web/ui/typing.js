const REST_MS = 250;

/**
 * Acts when typing in an element rests, but not on letters that an input method has yet to convert.
 * @template {HTMLElement} E
 * @param {E} element A control, or what holds several.
 * @param {() => unknown} action
 */
export function onTyped(element, action) {
  let timer = 0;
  /** @param {Event} event */
  function typed(event) {
    clearTimeout(timer);
    if (event instanceof InputEvent && event.isComposing) return;
    timer = setTimeout(() => element.isConnected && action(), REST_MS);
  }
  element.addEventListener("input", typed);
  element.addEventListener("compositionend", typed);
  return element;
}
