/** Presses that take effect once, however the finger and the network behave. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { onDeparture } from "../core/session.js";
import { isCancelled, isUnanswered, logFault } from "../sdk/errors.js";
import { Intent, intentOf } from "../sdk/intent.js";
import { refusal, toast } from "./notify.js";
import { absorbSecondTap, SETTLE_MS } from "./taps.js";

/**
 * @typedef {(signal: AbortSignal) => unknown} Run Gives the signal to each request that it makes.
 *
 * @typedef {object} Options
 * @property {(error: unknown) => void} [onError] By default, a toast.
 * @property {() => unknown} [about] What the press means besides its label and its requests, such
 *   as "my second vote for her". When that changes, a press is no repeat of an unanswered one.
 */

const DOUBT_LASTS_MS = 3_600_000;

/** @type {Map<Element, {intent: Intent, ended: Promise<void>}>} */
const running = new Map();
/** When each control was last pressed with effect. @type {WeakMap<Element, number>} */
const lastEffect = new WeakMap();
/** Presses that got no answer. @type {WeakMap<Element, {intent: Intent, meaning: string, at: number}>} */
let unanswered = new WeakMap();

/**
 * Makes a control run an action when it is clicked.
 * @template {HTMLElement} E
 * @param {E} control
 * @param {Run} run
 * @param {Options} [options]
 */
export function action(control, run, options) {
  control.addEventListener("click", (event) => {
    event.preventDefault();
    const last = lastEffect.get(control);
    if (last !== undefined && performance.now() - last < SETTLE_MS) return;
    absorbSecondTap(event);
    press(control, run, options);
  });
  return control;
}

/**
 * A new button with an action.
 * @param {Child} label
 * @param {Run} run
 * @param {Attributes} [attributes]
 * @param {Options} [options]
 */
export const button = (label, run, attributes, options) =>
  action(h("button", { type: "button", ...attributes }, label), run, options);

/**
 * Runs an action for a control, which is busy until it ends. A busy control is not `disabled`, which
 * would cost it the focus. The same press after one that got no answer sends the same keys again.
 * @param {Element} control
 * @param {Run} run
 * @param {Options} [options]
 */
export async function press(control, run, { onError = showRefusal, about } = {}) {
  if (running.has(control)) return;
  if (control.matches("[aria-disabled=true]")) return explain(control);
  const [started, meaning] = [performance.now(), JSON.stringify([control.textContent, about?.()])];
  const last = unanswered.get(control);
  const isRepeat = last?.meaning === meaning && Date.now() - last.at < DOUBT_LASTS_MS;
  const intent = new Intent(isRepeat ? last.intent : undefined);

  /** @param {unknown} error */
  function fail(error) {
    const inDoubt = intent.inDoubt || isUnanswered(error);
    if (inDoubt) unanswered.set(control, { intent, meaning, at: Date.now() });
    else unanswered.delete(control);
    if (isCancelled(error)) return;
    logFault(error);
    if (intent.inDoubt && isUnanswered(error)) Object(error).inDoubt = true;
    if (!intent.cancelled) onError(error);
    else if (isUnanswered(error)) reportStopped(intent);
    else showRefusal(error);
  }

  function succeed() {
    if (!intent.done) return;
    lastEffect.set(control, started);
    // The visitor has moved on, so an old key could now swallow a press that they mean.
    unanswered = new WeakMap();
  }

  control.setAttribute("aria-busy", "true");
  const ended = (async () => run(intent.signal))().then(succeed, fail);
  running.set(control, { intent, ended });
  await ended;
  running.delete(control);
  control.removeAttribute("aria-busy");
}

/**
 * Stops a control's action, or says that it is too late. Resolves when its outcome is known.
 * @param {Element} control
 * @param {{quietly?: boolean}} [options] Says nothing of an action that goes on.
 */
export async function cancel(control, options) {
  const { intent, ended } = running.get(control) ?? {};
  const last = unanswered.get(control);
  if (!intent && last) reportStopped(last.intent);
  if (intent && !stop(intent.signal, options)) await ended;
}

/**
 * The same for the action that has this signal. Tells whether it was in time.
 * @param {AbortSignal} signal
 * @param {{quietly?: boolean}} [options]
 */
export function stop(signal, { quietly = false } = {}) {
  const intent = intentOf(signal);
  const isStopped = intent?.cancel();
  if (intent && isStopped) reportStopped(intent);
  else if (!quietly) toast(t("ui.cancel.late"), "warn");
  return isStopped;
}

/**
 * Stops the actions of someone who has left this browser. A retry would act as the next person, and
 * a late answer would show to them.
 * @param {AbortSignal} [kept] That of the action by which they left.
 */
export function abandonActions(kept) {
  const theirs = [...running.values()].filter(({ intent }) => intent.signal !== kept);
  if (theirs.filter(({ intent }) => intent.abandon()).length) toast(t("ui.cancel.unsure"), "warn");
  unanswered = new WeakMap();
}

onDeparture(() => abandonActions());

/** @param {unknown} error */
const showRefusal = (error) => toast(refusal(error), "bad");

/** @param {Intent} intent */
function reportStopped({ inDoubt, done }) {
  if (inDoubt || done) toast(t("ui.cancel.unsure"), "warn");
}

/**
 * Greys a control out, or with no reason turns it on again. A tap on a grey control gives the reason.
 * @param {HTMLElement} control
 * @param {string | false | undefined} reason
 */
export function disable(control, reason) {
  control.setAttribute("aria-disabled", String(Boolean(reason)));
  control.dataset.reason = reason || "";
}

/** @param {Element} control */
function explain(control) {
  const reason = control.getAttribute("data-reason");
  if (reason) toast(reason, "warn");
}
