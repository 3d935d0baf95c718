import { isCancelled } from "../ui/states.js";

const REST_MS = 500;

/**
 * Returns a function that asks for a refresh. A burst of asking runs it once now and once after.
 * @param {() => Promise<unknown>} refresh
 * @param {(error: unknown) => void} [onError]
 */
export function refresher(refresh, onError = console.warn) {
  let asked = false;
  let running = false;
  return async () => {
    asked = true;
    if (running) return;
    for (running = true; asked; await new Promise((rested) => setTimeout(rested, REST_MS))) {
      asked = false;
      await refresh().catch((error) => isCancelled(error) || onError(error));
    }
    running = false;
  };
}
