/** Contests, rushes and rooms, as one list of events. */
import { get } from "../sdk/api.js";

/** Each kind of event, with its name in addresses and in the API's lists. */
export const COLLECTIONS = { contest: "contests", rush: "rushes", room: "rooms" };
export const KINDS = /** @type {KindName[]} */ (Object.keys(COLLECTIONS));

/**
 * @typedef {keyof typeof COLLECTIONS} KindName
 * @typedef {Pick<Api.Contest, "id" | "title" | "state" | "opens_at" | "closes_at" | "time_zone">} Basics
 * @typedef {Basics & Api.EventLook} AnyEvent Only operators are given those that are not `listed`.
 * @typedef {AnyEvent & {kind: KindName, path: string}} Listed `path` is its page, and its place in the API.
 */

/** Whether an address is that of an event, or of a page below it. @param {string} path */
export const isWithinEvent = (path) => Object.values(COLLECTIONS).includes(path.split("/")[1]);

const ORDER = ["open", "paused", "scheduled", "draft", "closed"];

/** @param {KindName} kind @param {AnyEvent[]} list @returns {Listed[]} */
export const listed = (kind, list) =>
  list.map((event) => ({ ...event, kind, path: `/${COLLECTIONS[kind]}/${event.id}` }));

/** What is running comes first, and then the newest. @param {Record<string, AnyEvent[]>} lists */
export const mergeEvents = (lists) =>
  KINDS.flatMap((kind) => listed(kind, lists[COLLECTIONS[kind]])).sort(
    (a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || b.id - a.id,
  );

/** Only operators are given drafts. @param {AbortSignal} [signal] @param {{per_page: number}} [query] */
export async function listEvents(signal, query) {
  const options = { query, signal };
  const lists = await Promise.all(KINDS.map((kind) => get(`/${COLLECTIONS[kind]}`, options)));
  return mergeEvents(Object.assign({}, ...lists));
}
