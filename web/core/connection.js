/** The tab's one live connection. */
import { API } from "./api.js";
import { createLive } from "./live.js";
import { preference } from "./preferences.js";
import { onIdentity, refreshSession } from "./session.js";

/** @typedef {import("./live.js").Frame} Frame */
/** @typedef {import("./live.js").Status} Status */

const changes = new EventTarget();

const live = createLive({
  api: location.origin + API,
  sseOnly: preference("transport") === "sse",
  worker: new URL("live-worker.js", import.meta.url),
  onStatus: () => changes.dispatchEvent(new Event("status")),
});

onIdentity(live.reconnect);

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
      if (frame.error?.code === "unauthenticated") refreshSession().catch(console.warn);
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
