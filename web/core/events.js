/** Contests and rushes, as one list of events. */
import { get } from "./api.js";

/**
 * @typedef {object} Listed
 * @property {"contest" | "rush"} kind
 * @property {string} path Its page, and its place in the API.
 * @property {number} id
 * @property {string} title
 * @property {import("../ui/badge.js").State} state
 * @property {string | null} [opens_at]
 * @property {string | null} [closes_at]
 * @property {string} time_zone
 */

const ORDER = ["open", "paused", "scheduled", "draft", "closed"];

/**
 * What is running comes first, and then the newest. Only operators are given drafts.
 * @param {AbortSignal} signal
 * @returns {Promise<Listed[]>}
 */
export async function listEvents(signal) {
  const lists = await Promise.all(
    [
      ["contest", "contests"],
      ["rush", "rushes"],
    ].map(async ([kind, plural]) => {
      /** @type {Listed[]} */
      const list = (await get(`/${plural}`, { signal }))[plural];
      return list.map(
        (event) => /** @type {Listed} */ ({ ...event, kind, path: `/${plural}/${event.id}` }),
      );
    }),
  );
  return lists
    .flat()
    .sort((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || b.id - a.id);
}
