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

/** @typedef {Omit<Listed, "kind" | "path">[]} List */

/**
 * What is running comes first, and then the newest.
 * @param {{contests: List, rushes: List}} lists
 * @returns {Listed[]}
 */
export function mergeEvents({ contests, rushes }) {
  /** @param {List} list @param {Listed["kind"]} kind @param {string} folder */
  const placed = (list, kind, folder) =>
    list.map((event) => ({ ...event, kind, path: `${folder}/${event.id}` }));
  return [...placed(contests, "contest", "/contests"), ...placed(rushes, "rush", "/rushes")].sort(
    (a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || b.id - a.id,
  );
}

/** Only operators are given drafts. @param {AbortSignal} signal */
export async function listEvents(signal) {
  const [{ contests }, { rushes }] = await Promise.all([
    get("/contests", { signal }),
    get("/rushes", { signal }),
  ]);
  return mergeEvents({ contests, rushes });
}
