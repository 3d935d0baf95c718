/** Keeps what an event's pages show in step with the event. */

import { onNewValue } from "../../core/notifier.js";
import { view } from "../../ui/view.js";

/** @import { Live } from "./kind.js" */

// A busy event sends many frames a second, and each refresh costs the server a query.
export const PACE = { restMs: 1_500 };

/**
 * Refreshes a resource after each change of the event.
 * @template {{refresh: () => void}} Source
 * @param {Live} live
 * @param {Source} source
 */
export function refreshOnChange(live, source) {
  let isFirstCall = true;
  live.onChange(() => isFirstCall || source.refresh());
  isFirstCall = false;
  return source;
}

/**
 * A view that is read again whenever the event changes.
 * @template Data
 * @param {Live} live
 * @param {HTMLElement} region
 * @param {(signal: AbortSignal) => Promise<Data>} read
 * @param {(data: Data) => Child} draw
 */
export const liveView = (live, region, read, draw) =>
  refreshOnChange(live, view(region, read, draw, live.signal, PACE));

/** Hides an element while a condition of the event does not hold.
 * @param {Live} live @param {() => unknown} isShown @param {HTMLElement} element */
export function shownWhile(live, isShown, element) {
  live.onChange(() => element.toggleAttribute("hidden", !isShown()));
  return element;
}

/** @param {Live} live @param {() => void} listener */
export const onStateChange = (live, listener) =>
  onNewValue(live.onChange, () => live.event.state, listener);

/** Shows the answer to a write at once. What the topic has told meanwhile may be newer.
 * @param {Live} live @param {Promise<any>} write */
export async function showAnswer(live, write) {
  let hasMoved = false;
  onStateChange(live, () => {
    hasMoved = true;
  });
  const { snapshots } = live;
  const answer = await write;
  if (live.snapshots !== snapshots) return answer;
  live.accept(hasMoved ? { ...answer, state: live.event.state } : answer);
  return answer;
}
