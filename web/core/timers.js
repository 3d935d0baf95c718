/** Timers that end with a signal. */

const FIRST_WAIT_MS = 1_000;
const LONGEST_WAIT_MS = 5_000;

/**
 * Calls back after a wait that grows with the failures, and that differs from phone to phone.
 * @param {number} failures How many came before this one.
 * @param {() => unknown} retry
 * @param {AbortSignal} [signal]
 */
export function retryLater(failures, retry, signal) {
  const longest = Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS);
  setTimeout(() => signal?.aborted || retry(), longest * (0.5 + Math.random() / 2));
}

/** Repeats until the signal aborts. @param {number} ms @param {() => unknown} run @param {AbortSignal} signal */
export function every(ms, run, signal) {
  const timer = setInterval(run, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  return timer;
}
