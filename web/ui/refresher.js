import { isCancelled } from "../core/errors.js";

/**
 * Returns a function that asks for a refresh. A burst of asking runs it once now and once after.
 * @param {() => Promise<unknown>} refresh
 * @param {{onError?: (error: unknown) => void, restMs?: number}} [options]
 */
export function refresher(refresh, { onError = console.warn, restMs = 500 } = {}) {
  let asked = false;
  let running = false;
  return async () => {
    asked = true;
    if (running) return;
    for (running = true; asked; await new Promise((rested) => setTimeout(rested, restMs))) {
      asked = false;
      await refresh().catch((error) => isCancelled(error) || onError(error));
    }
    running = false;
  };
}
