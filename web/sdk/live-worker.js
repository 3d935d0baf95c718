/**
 * Holds one event stream for all tabs. To a tab it looks like the server's socket: commands in,
 * frames and heartbeats out, and then a word in place of a close: "lost", or "full" when the tab
 * must open a stream of its own.
 */
import { createLive } from "./live.js";

const HEARTBEAT_MS = 15_000;
// The server refuses a stream with more.
const MOST_TOPICS = 32;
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

/** @param {MessagePort} port @param {"lost" | "full"} [reason] */
function dismiss(port, reason = "lost") {
  for (const watching of tabs.get(port)?.topics.values() ?? []) watching.abort();
  tabs.delete(port);
  port.postMessage(reason);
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
  const others = [...tabs.values()].flatMap(({ topics }) => [...topics.keys()]);
  if (new Set([topic, ...others]).size > MOST_TOPICS) return dismiss(port, "full");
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
