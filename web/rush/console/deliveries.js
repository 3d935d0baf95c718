/** Follows how a rush's webhook is doing. */
import { get } from "../../core/api.js";

/**
 * @typedef {{event_id: number, attempts: number, error: string, retry_at: string}} Failure
 *
 * @typedef {object} Webhook
 * @property {string} url
 * @property {string} secret
 * @property {number} pending
 * @property {string | null} delivered_at
 * @property {Failure | null} failure
 */

// A delivery is no event of any topic, so a backlog is looked at again until it is gone.
const BACKLOG_REST_MS = 3_000;

/**
 * Draws the webhook, or null if there is none. `show` takes what a write has answered.
 * @param {import("./office.js").Office} office
 * @param {(hook: Webhook | null) => void} draw
 */
export function followWebhook({ path, signal, onCue }, draw) {
  let timer = 0;

  /** @param {Webhook | null} hook */
  function show(hook) {
    clearTimeout(timer);
    draw(hook);
    if (hook?.pending) timer = window.setTimeout(follow, BACKLOG_REST_MS);
    return hook;
  }

  const read = () =>
    get(`${path}/webhook`, { signal }).then(show, (error) => {
      if (error.code !== "no_webhook") throw error;
      return show(null);
    });
  // After a failure the last news stays, and the shell says that the page is out of date.
  const follow = () => read().catch(() => null);
  onCue(follow);
  const first = read();
  first.catch(() => null);
  return { show, first };
}
