/** A modal `<dialog>`, which came in iOS 15.4. */
import { polyfill } from "./polyfill.js";

const CONTROLS = "a[href], button:enabled, input:enabled, select:enabled, textarea:enabled";

/** The open dialogs, with the topmost last, and how to undo each one's opening.
 * @type {Map<HTMLDialogElement, () => void>} */
const opened = new Map();

/** @param {HTMLDialogElement} dialog */
function focusIn(dialog) {
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector(CONTROLS) ?? dialog;
  if (first instanceof HTMLElement) first.focus();
}

/** @param {HTMLDialogElement} dialog */
function open(dialog) {
  const opener = document.activeElement;
  const behind = [...document.body.children].filter(
    (element) => element !== dialog && !element.hasAttribute("aria-hidden"),
  );
  const backdrop = Object.assign(document.createElement("div"), { className: "fallback-backdrop" });
  const life = new AbortController();
  const isTopmost = () => [...opened.keys()].pop() === dialog;

  /** @param {KeyboardEvent} event */
  function cancelOnEscape({ key, isComposing }) {
    if (key !== "Escape" || isComposing || !isTopmost()) return;
    if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
  }
  function keepFocus() {
    if (isTopmost() && !dialog.contains(document.activeElement)) focusIn(dialog);
  }

  opened.set(dialog, () => {
    life.abort();
    backdrop.remove();
    dialog.removeAttribute("open");
    for (const element of behind) element.removeAttribute("aria-hidden");
    if (opener instanceof HTMLElement) opener.focus();
  });
  dialog.before(backdrop);
  dialog.classList.add("fallback-dialog");
  const attributes = { open: "", role: "dialog", "aria-modal": "true", tabindex: "-1" };
  for (const [name, value] of Object.entries(attributes)) dialog.setAttribute(name, value);
  focusIn(dialog);
  for (const element of behind) element.setAttribute("aria-hidden", "true");
  document.addEventListener("keydown", cancelOnEscape, { signal: life.signal });
  document.addEventListener("focusin", keepFocus, { signal: life.signal });
}

polyfill(Object.getPrototypeOf(document.createElement("dialog")), {
  returnValue: "",
  get open() {
    return this.hasAttribute("open");
  },
  showModal() {
    open(this);
  },
  /** @param {string} [returnValue] */
  close(returnValue) {
    const undo = opened.get(this);
    if (!undo) return;
    opened.delete(this);
    this.returnValue = returnValue ?? this.returnValue;
    undo();
    setTimeout(() => this.dispatchEvent(new Event("close")));
  },
});
