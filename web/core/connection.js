/** The tab's one live connection. */

import { API, api } from "../sdk/api.js";
import { createLive } from "../sdk/live.js";
import { KINDS } from "./events.js";
import { notifier } from "./notifier.js";
import { reload } from "./router.js";
import {
  hasConsole,
  onIdentity,
  onNewCookie,
  recheckSession,
  refreshSession,
  session,
} from "./session.js";
import { acceptSite } from "./site.js";
import { preference } from "./storage.js";

// A topic that is refused again this soon is refused for good.
const SECOND_TRY_MS = 30_000;

let lastSecondTry = Number.NEGATIVE_INFINITY;
let isFollowingSite = false;
const statusChanges = notifier();

const live = createLive({
  api: location.origin + API,
  token: api.liveToken,
  sseOnly: preference("transport") === "sse",
  worker: new URL("live-worker.js", import.meta.url),
  onStatus: statusChanges.tell,
});

onIdentity(live.reconnect);
onNewCookie(live.reconnect);

/**
 * A refused topic may be the first news of a logout, a suspension or a lost role.
 * @param {string} code
 */
async function reconsider(code) {
  if (code !== "unauthenticated" && code !== "forbidden") return;
  await refreshSession();
  // Another tab's change of password keeps the user, but not the cookie that this connection has.
  if (code === "forbidden" || !session.user || Date.now() - lastSecondTry < SECOND_TRY_MS) return;
  lastSecondTry = Date.now();
  live.reconnect();
}

/**
 * Follows a topic until the signal aborts.
 * @param {string} topic
 * @param {(frame: Frame) => void} onFrame
 * @param {AbortSignal} signal
 */
export function watch(topic, onFrame, signal) {
  const isOfEvent = KINDS.some((kind) => topic.startsWith(`${kind}:`));
  let wasShown = false;
  live.watch(
    topic,
    (frame) => {
      // The event has been deleted, which its page says when it is drawn again.
      if (wasShown && frame.error?.code === "not_found" && isOfEvent) return reload();
      wasShown = true;
      if (frame.error) reconsider(frame.error.code).catch(() => recheckSession());
      onFrame(frame);
    },
    signal,
  );
  followSite();
}

/** For a topic whose every frame says all. A refusal is passed over.
 * @param {string} topic @param {(snapshot: any) => void} listener @param {AbortSignal} signal */
export const watchSnapshots = (topic, listener, signal) =>
  watch(topic, ({ snapshot }) => snapshot && listener(snapshot), signal);

/** The site's look comes over a connection that a page needs anyway, and is no reason to open one. */
function followSite() {
  if (isFollowingSite) return;
  isFollowingSite = true;
  const forever = new AbortController().signal;
  live.watch("site", ({ snapshot }) => snapshot && acceptSite(snapshot), forever);
}

/** Follows the user's session on every page, so that its end shows at once. */
export function followSession() {
  let following = new AbortController();
  function follow() {
    following.abort();
    following = new AbortController();
    // An operator's topic also tells of a change in their role or their limits.
    if (session.user) watch("session", () => hasConsole() && recheckSession(), following.signal);
  }
  onIdentity(follow);
  follow();
}

/**
 * Tells the connection's status now, and whenever it changes.
 * @param {(status: import("../sdk/live.js").Status) => void} listener
 * @param {AbortSignal} [signal]
 */
export const onStatus = (listener, signal) =>
  statusChanges.follow(() => listener(live.status()), signal);
