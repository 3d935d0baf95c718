/** The orders of a room's posts, as the server has them (internal/feed/room/read.go). */

/** @typedef {"top" | "new"} Sort */

/** @type {Record<Sort, (a: Api.RoomPost, b: Api.RoomPost) => number>} */
const ORDERS = {
  top: (a, b) =>
    +b.pinned - +a.pinned || +a.answered - +b.answered || b.likes - a.likes || a.id - b.id,
  new: (a, b) => +b.pinned - +a.pinned || b.id - a.id,
};

/** @param {Iterable<Api.RoomPost>} posts @param {Sort} sort */
export const sorted = (posts, sort) => [...posts].sort(ORDERS[sort]);

/** @param {URLSearchParams} query @returns {Sort} */
export const sortIn = (query) => (query.get("sort") === "new" ? "new" : "top");
