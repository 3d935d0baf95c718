/** A page's first reads of its event. Links and slips are handed out before it is published. */

import { api, get } from "../sdk/api.js";
import { watchSnapshots } from "./connection.js";
import { isWithinEvent, mergeEvents } from "./events.js";
import { isFramed } from "./frame.js";
import { onNavigate, reload } from "./router.js";
import { setEventColor } from "./site.js";
import { every } from "./timers.js";

// An unlisted event is in no list, so its page asks now and then.
const ASK_EVERY_MS = 15_000;

/** Makes them in one request, if this is an event's page. A frame keeps its guest in another way, and reads as usual. */
export function arrive() {
  const path = location.pathname;
  if (isFramed || !isWithinEvent(path) || !/^\/\w+\/\d+$/.test(path)) return;
  api.expect(api.get(`${path}/arrival`).then(({ answers }) => answers));
}

/**
 * A page's first read of its contest or rush. If there is none to see, the page is drawn again once
 * it is published, so a draft looks just like an address that leads nowhere.
 * @param {string} path Such as "/contests/3".
 * @param {AbortSignal} signal The page's.
 */
export async function readEvent(path, signal) {
  try {
    const event = await get(path, { signal });
    setEventColor(path, event.color);
    return event;
  } catch (error) {
    if (Object(error).status === 404 && !signal.aborted) reloadWhenPublished(path);
    throw error;
  }
}

/** It outlasts the page's signal, which ends with the refusal. @param {string} path */
function reloadWhenPublished(path) {
  const waiting = new AbortController();
  onNavigate(() => waiting.abort(), waiting.signal);
  const ask = () => document.hidden || get(path, { signal: waiting.signal }).then(reload, () => {});
  every(ASK_EVERY_MS * (1 + Math.random()), ask, waiting.signal);
  watchSnapshots(
    "published",
    (lists) => mergeEvents(lists).some((e) => e.path === path) && reload(),
    waiting.signal,
  );
}
