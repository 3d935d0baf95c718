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

/**
 * Resolves with null if the rush has no webhook.
 * @param {import("./live-rush.js").RushConsole} live
 * @param {AbortSignal} signal
 * @returns {Promise<Webhook | null>}
 */
export const readWebhook = ({ path }, signal) =>
  get(`${path}/webhook`, { signal }).catch((error) => {
    if (error.code !== "no_webhook") throw error;
    return null;
  });
