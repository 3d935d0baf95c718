/** Repeats until the signal aborts. @param {number} ms @param {() => unknown} run @param {AbortSignal} signal */
export function every(ms, run, signal) {
  const timer = setInterval(run, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  return timer;
}
