import { get } from "../../sdk/api.js";

/**
 * @typedef {NonNullable<Webhook["failure"]>} Failure
 * @typedef {import("../../sdk/schema.js").Webhook} Webhook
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
