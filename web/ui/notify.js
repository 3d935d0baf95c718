/** Tells the visitor things without taking the focus. */
import { h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { loginUrl } from "../core/router.js";
import { isCancelled, logFault } from "../sdk/errors.js";

const TOAST_MS = 6_000;
const MOST_TOASTS = 3;
const ANNOUNCE_EVERY_MS = 5_000;
const NEEDS_LOGIN = ["unauthenticated", "account_required"];

const toasts = h("div", { class: "toasts", "aria-live": "polite" });
const announcer = h("div", { class: "sr-only", "aria-live": "polite" });
document.body.append(toasts, announcer);
let host = document.body;

/** Shows toasts inside an element, for as long as its page is open.
 * @param {HTMLElement} element @param {AbortSignal} signal */
export function hostToasts(element, signal) {
  /** @param {HTMLElement} next */
  const moveTo = (next) => {
    host = next;
    host.append(toasts);
  };
  if (signal.aborted) return;
  moveTo(element);
  signal.addEventListener("abort", () => host === element && moveTo(document.body));
}

/** @param {Child} text @param {"good" | "warn" | "bad"} [tone] */
export function toast(text, tone = "good") {
  const element = h("p", { class: `toast ${tone}` }, text);
  for (const shown of [...toasts.children]) {
    if (shown.textContent === element.textContent) shown.remove();
  }
  // An open dialog covers and silences all that is outside it.
  const dialog = document.querySelector("dialog[open]");
  if (dialog && toasts.parentNode !== dialog) {
    dialog.append(toasts);
    dialog.addEventListener("close", () => host.append(toasts));
  }
  toasts.append(element);
  if (toasts.children.length > MOST_TOASTS) toasts.firstChild?.remove();
  setTimeout(() => element.remove(), TOAST_MS);
}

/** @param {unknown} error */
export function toastError(error) {
  if (isCancelled(error)) return;
  logFault(error);
  toast(refusal(error), "bad");
}

let resting = false;
let waiting = "";

/** Speaks to screen readers, at most every few seconds; the latest text wins. @param {string} text */
export function announce(text) {
  waiting = resting ? text : "";
  if (resting) return;
  announcer.textContent = text;
  resting = true;
  setTimeout(() => {
    resting = false;
    if (waiting) announce(waiting);
  }, ANNOUNCE_EVERY_MS);
}

/** A refusal in words, with a link to the login page if that is the remedy. @param {unknown} error */
export const refusal = (error) => [
  errorText(error),
  Object(error).inDoubt && ` ${t("ui.unsure")}`,
  ...(NEEDS_LOGIN.includes(Object(error).code)
    ? [" ", h("a", { href: loginUrl() }, t("nav.login"))]
    : []),
];
