/** Modal dialogs. Escape and leaving the page cancel them. */
import { h, uniqueId } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { onNavigate } from "../core/router.js";
import { button, cancel } from "./action.js";
import { field, form } from "./form.js";
import { toast } from "./notify.js";
import { muted } from "./parts.js";
import { raiseCover } from "./taps.js";

const NAVIGATED = "navigated";

onNavigate(() => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close(NAVIGATED);
});

/** Opens a dialog, which is removed when it closes.
 * @param {string} title @param {Child[]} children */
export function openDialog(title, ...children) {
  const id = uniqueId();
  const dialog = h("dialog", { "aria-labelledby": id }, h("h2", { id }, title), ...children);
  const region = document.activeElement?.closest("[tabindex='-1']");
  dialog.addEventListener("close", () => {
    dialog.remove();
    raiseCover();
    // The browser gives the focus back to what opened the dialog, unless the answer replaced that.
    if (document.activeElement !== document.body) return;
    const nextFocus = region?.isConnected ? region : document.querySelector("main");
    if (nextFocus instanceof HTMLElement) nextFocus.focus({ preventScroll: true });
  });
  document.body.append(dialog);
  dialog.showModal();
  raiseCover();
  return dialog;
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [text]
 * @property {string} [submit] The button's label, best a verb.
 * @property {boolean} [danger]
 * @property {string} [done] A toast for when it has been answered.
 * @property {(values: Values, signal: AbortSignal) => unknown} [onSubmit] An
 *   action, which runs before the dialog closes. If it throws, the dialog shows why and keeps what
 *   was typed.
 */

/**
 * Asks for some fields, and resolves with their values, or with null if cancelled. A Cancel that
 * comes too late to stop `onSubmit` says so, and the values are still given.
 * @param {Question} question
 * @param {Child[]} fields
 * @returns {Promise<Values | null>}
 */
export function formDialog(question, ...fields) {
  const { title, text, submit = t("ui.confirm"), danger, done, onSubmit } = question;
  return new Promise((resolve) => {
    const autofocus = Boolean(danger) && !fields.length;
    const actions = button(t("ui.cancel"), () => dialog.close(), { autofocus });
    let isAnswered = false;
    /** @type {NonNullable<Question["onSubmit"]>} */
    const finish = async (values, signal) => {
      await onSubmit?.(values, signal);
      isAnswered = true;
      resolve(values);
      dialog.close();
      if (done) toast(done);
    };
    const body = form({ submit, danger, actions, onSubmit: finish }, ...fields);
    const dialog = openDialog(title, text && muted(text), body);
    dialog.addEventListener("close", async () => {
      if (!isAnswered) await cancel(body.send, { quietly: dialog.returnValue === NAVIGATED });
      resolve(null);
    });
  });
}

/** Resolves with whether it was answered. @param {Question} question @param {Child[]} fields */
export const confirmDialog = async (question, ...fields) =>
  (await formDialog(question, ...fields)) !== null;

/**
 * Asks for one line of text, and resolves with it, or with null if cancelled.
 * @param {Question & {label: string, value?: string, required?: boolean}} question
 * @returns {Promise<string | null>}
 */
export async function promptDialog({ label, value, required = true, ...question }) {
  const answer = field({ name: "answer", label, value, required, autocomplete: "off" });
  return (await formDialog(question, answer))?.answer ?? null;
}
