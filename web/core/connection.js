/** The tab's one live connection. */
import { API } from "./api.js";
import { createLive } from "./live.js";
import { preference } from "./preferences.js";
import { onIdentity, refreshSession, session } from "./session.js";

/** @typedef {import("./live.js").Frame} Frame */
/** @typedef {import("./live.js").Status} Status */

// A topic that is refused again this soon is refused for good.
const SECOND_TRY_MS = 30_000;

let lastSecondTry = Number.NEGATIVE_INFINITY;
const changes = new EventTarget();

const live = createLive({
  api: location.origin + API,
  sseOnly: preference("transport") === "sse",
  worker: new URL("live-worker.js", import.meta.url),
  onStatus: () => changes.dispatchEvent(new Event("status")),
});

onIdentity(live.reconnect);

/**
 * A refused topic may be the first news of a logout, a suspension or a lost role.
 * @param {string} code
 */
async function reconsider(code) {
  if (code !== "unauthenticated" && code !== "forbidden") return;
  await refreshSession();
  // A change of password keeps the user but replaces the cookie that the connection was opened with.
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
  live.watch(
    topic,
    (frame) => {
      if (frame.error) reconsider(frame.error.code).catch(console.warn);
      onFrame(frame);
    },
    signal,
  );
}

/**
 * Tells the connection's status now, and whenever it changes.
 * @param {(status: Status) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onStatus(listener, signal) {
  changes.addEventListener("status", () => listener(live.status()), { signal });
  listener(live.status());
}
