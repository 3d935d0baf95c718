import { now } from "../core/clock.js";
import { h, setText } from "../core/dom.js";
import { formatCountdown } from "../core/time.js";

// A countdown that has been out of the document this long was replaced by a redraw.
const MOST_UNSEEN_TICKS = 30;

/**
 * The time left by the server's clock. Each tick reads the deadline anew, since a hidden tab's
 * timers run late.
 * @param {import("../core/time.js").Instant} deadline
 * @param {AbortSignal} signal
 * @param {() => void} [onEnd] Runs once, and only while the countdown is in the document.
 */
export function countdown(deadline, signal, onEnd) {
  const element = h("span", { class: "countdown", role: "timer" });
  const end = new Date(deadline).getTime();
  let unseenTicks = 0;

  function tick() {
    unseenTicks = element.isConnected ? 0 : unseenTicks + 1;
    if (signal.aborted || unseenTicks > MOST_UNSEEN_TICKS) return;
    const left = Math.max(0, end - now());
    setText(element, formatCountdown(Math.ceil(left / 1000)));
    if (left === 0 && element.isConnected) onEnd?.();
    else setTimeout(tick, left % 1000 || 1000);
  }
  tick();
  return element;
}
