/** Typing and the Enter key, which input methods use too. */

/**
 * Whether a key belongs to an input method. Safari ends the composition before it reports the
 * Enter that ended it, and gives only the key code away.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/**
 * Acts on Enter, except with Shift or while an input method is choosing characters.
 * @param {HTMLElement} input
 * @param {() => unknown} action
 * @param {{withControl?: boolean}} [options] Only with Ctrl or ⌘, as suits a textarea.
 */
export function onEnter(input, action, { withControl = false } = {}) {
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    if (withControl && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    action();
  });
}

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
