/** Presses that show at once and cannot be sent twice. */
import { h } from "../core/dom.js";
import { toastError } from "./notify.js";

/**
 * Runs an action unless the control is already busy with one. A busy control is not `disabled`,
 * which would cost it the focus.
 * @param {Element} control
 * @param {() => unknown} action
 * @param {(error: unknown) => void} [onError]
 */
export async function press(control, action, onError = toastError) {
  if (control.matches("[aria-busy=true], [aria-disabled=true]")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await action();
  } catch (error) {
    onError(error);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * A button that is busy until its action ends, and shows a refusal as a toast.
 * @param {import("../core/dom.js").Child} label
 * @param {(button: HTMLButtonElement) => unknown} action
 * @param {import("../core/dom.js").Attributes} [attributes]
 */
export function button(label, action, attributes) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => press(element, () => action(element)));
  return element;
}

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
