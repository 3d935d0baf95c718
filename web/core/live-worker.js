/**
 * Holds one event stream for all tabs. To a tab it looks like the server's socket: commands in,
 * frames and heartbeats out, and `null` in place of a close.
 */
import { createLive } from "./live.js";

const HEARTBEAT_MS = 15_000;
// A tab that crashed or was frozen says no goodbye; it only stops answering.
const MOST_UNANSWERED_HEARTBEATS = 3;

/** @type {Map<MessagePort, {topics: Map<string, AbortController>, unanswered: number}>} */
const tabs = new Map();

const live = createLive({
  api: self.name,
  sseOnly: true,
  onStatus(status) {
    if (status === "live") for (const port of tabs.keys()) port.postMessage({});
    if (status === "stale" || status === "offline") queueMicrotask(dismissAll);
  },
});

/** @param {MessagePort} port */
function dismiss(port) {
  for (const watching of tabs.get(port)?.topics.values() ?? []) watching.abort();
  tabs.delete(port);
  port.postMessage(null);
  port.close();
}

function dismissAll() {
  for (const port of tabs.keys()) dismiss(port);
}

/** @param {MessagePort} port @param {{op: string, topic: string, cursor?: string}} command */
function obey(port, { op, topic, cursor }) {
  const tab = tabs.get(port);
  if (!tab) return;
  tab.unanswered = 0;
  if (op === "close") return dismiss(port);
  tab.topics.get(topic)?.abort();
  tab.topics.delete(topic);
  if (op !== "subscribe") return;
  const watching = new AbortController();
  tab.topics.set(topic, watching);
  live.watch(topic, (frame) => port.postMessage(frame), watching.signal, cursor);
  if (live.status() === "live") port.postMessage({});
}

self.addEventListener("connect", (event) => {
  const [port] = /** @type {MessageEvent} */ (event).ports;
  tabs.set(port, { topics: new Map(), unanswered: 0 });
  port.onmessage = ({ data }) => obey(port, data);
  // The tab may bring a new cookie, which only a new stream carries.
  live.reconnect();
});

setInterval(() => {
  for (const [port, tab] of tabs) {
    if (++tab.unanswered > MOST_UNANSWERED_HEARTBEATS) dismiss(port);
    else if (live.status() === "live") port.postMessage({});
  }
}, HEARTBEAT_MS);
