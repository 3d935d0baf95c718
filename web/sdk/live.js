/**
 * One connection for all of a page's topics: WebSocket, falling back to server-sent events,
 * resuming by cursor.
 *
 * @typedef {import("./types.js").TopicFrame} Frame
 * @typedef {import("./types.js").Status} Status
 * @typedef {{onFrame: (frame: Frame) => void, needsSnapshot: boolean}} Watcher
 * @typedef {{watchers: Set<Watcher>, cursor?: string, refused?: boolean}} Topic
 * @typedef {{op: "subscribe" | "unsubscribe", topic: string, cursor?: string}} Command
 * @typedef {{send: (command: Command) => void, close: () => void}} Link
 *
 * @typedef {object} Host What a transport needs from the connection that it serves.
 * @property {() => Command[]} subscriptions Every topic, from where it now stands.
 * @property {(frame: Frame) => void} receive
 * @property {() => void} lost
 * @property {() => void} redial Opens the same transport again, with a new token.
 * @property {string} token Says who is connecting, unless it is empty.
 */

const HEARTBEAT_MS = 15_000;
const PATIENCE_MS = 8_000;
const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 10_000;

/**
 * @param {object} options
 * @param {string} options.api The API's absolute address, such as "https://example.org/api/v1".
 * @param {() => Promise<string> | undefined} [options.token] Asked before each connection.
 * @param {boolean} [options.sseOnly]
 * @param {URL} [options.worker] Where live-worker.js is; with it, tabs share one event stream.
 * @param {(status: Status) => void} [options.onStatus]
 */
export function createLive({ api, token, sseOnly, worker, onStatus }) {
  /** @type {Map<string, Topic>} */
  const topics = new Map();
  /** @type {Link | undefined} */
  let link;
  /** @type {Status} */
  let status = "idle";
  // The watchdog while there is a link, and the next attempt while there is none.
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let failures = 0;
  let socketWorks = false;

  /** @param {Status} next */
  function report(next) {
    if (next === status) return;
    status = next;
    onStatus?.(next);
  }

  /** @param {() => void} action @param {number} delay */
  function schedule(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  const subscriptions = () =>
    [...topics].filter(([, topic]) => !topic.refused).map(([name, topic]) => resume(name, topic));

  function disconnect() {
    clearTimeout(timer);
    timer = undefined;
    link?.close();
    link = undefined;
  }

  /** Hangs up if no topic is left to follow. */
  function rest() {
    if (subscriptions().length) return false;
    disconnect();
    report("idle");
    return true;
  }

  function connect() {
    // A dead server and a blocked socket look alike, so the transports take turns. Node has no streams.
    const isSocketsTurn = (failures + 1) % (socketWorks ? 4 : 2) > 0 || !globalThis.EventSource;
    dial(!sseOnly && isSocketsTurn);
  }

  /** @param {boolean} bySocket */
  function dial(bySocket) {
    disconnect();
    if (rest()) return;
    if (status === "idle") report("connecting");
    schedule(lost, PATIENCE_MS);
    const asking = token?.();
    if (!asking) return open(bySocket, "");
    // Commands need no queue, since a link begins by subscribing to all that is then wanted.
    const waiting = { send() {}, close() {} };
    link = waiting;
    asking.then(
      (given) => link === waiting && open(bySocket, given),
      () => link === waiting && lost(),
    );
  }

  /** @param {boolean} bySocket @param {string} token */
  function open(bySocket, token) {
    /** @type {Host} */
    const host = {
      subscriptions,
      lost,
      token,
      redial: () => dial(bySocket),
      receive(frame) {
        socketWorks ||= bySocket;
        receive(frame);
      },
    };
    link = bySocket ? openSocket(api, host) : undefined;
    bySocket = Boolean(link);
    link ??= (worker && !token && openShared(worker, api, host)) || openStream(api, host);
  }

  function lost() {
    disconnect();
    if (rest()) return;
    if (globalThis.navigator?.onLine === false) report("offline");
    else if (status !== "connecting" || failures > 0) report("stale");
    const ceiling = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
    schedule(connect, ceiling * (0.25 + 0.75 * Math.random()));
  }

  /** @param {Frame} frame */
  function receive(frame) {
    failures = 0;
    schedule(lost, HEARTBEAT_MS + PATIENCE_MS);
    const topic = topics.get(frame.topic);
    if (topic && frame.error) {
      topic.refused = true;
      link?.send({ op: "unsubscribe", topic: frame.topic });
    }
    // Resting on a heartbeat, not on the last unwatch, keeps the link from one page to the next.
    if (!((!topic || frame.error) && rest())) report("live");
    if (topic) deliver(topic, frame);
  }

  /** Starts over at once, and asks again for refused topics. Call it when the identity changes. */
  function reconnect() {
    for (const topic of topics.values()) topic.refused = false;
    failures = 0;
    connect();
  }

  /**
   * Follows a topic until the signal aborts. The first frame is a snapshot or an error.
   * @param {string} name
   * @param {(frame: Frame) => void} onFrame
   * @param {AbortSignal} signal
   * @param {string} [cursor] The state that the watcher already has, which may save the snapshot.
   */
  function watch(name, onFrame, signal, cursor) {
    if (signal.aborted) return;
    if (!globalThis.EventSource && (sseOnly || !globalThis.WebSocket))
      throw new TypeError("Live topics need EventSource, or WebSocket as in Node 22 and later.");
    const known = topics.get(name);
    const topic = known ?? { watchers: new Set(), cursor };
    const watcher = { onFrame, needsSnapshot: !cursor || cursor !== topic.cursor };
    topics.set(name, topic);
    topic.watchers.add(watcher);
    signal.addEventListener("abort", () => {
      topic.watchers.delete(watcher);
      if (topic.watchers.size) return;
      topics.delete(name);
      link?.send({ op: "unsubscribe", topic: name });
      if (!link) rest();
    });
    if (known && !known.refused) {
      if (!watcher.needsSnapshot) return;
      link?.send({ op: "unsubscribe", topic: name });
    }
    topic.refused = false;
    if (link) link.send(resume(name, topic));
    else if (!timer) connect();
  }

  globalThis.addEventListener?.("pagehide", disconnect);
  globalThis.addEventListener?.("pageshow", (event) => event.persisted && reconnect());
  globalThis.addEventListener?.("online", reconnect);
  globalThis.addEventListener?.("offline", lost);

  return { watch, reconnect, rest, status: () => status };
}

/** @param {string} name @param {Topic} topic @returns {Command} */
function resume(name, { watchers, cursor }) {
  const fresh = [...watchers].some((watcher) => watcher.needsSnapshot);
  return { op: "subscribe", topic: name, cursor: fresh ? undefined : cursor };
}

/** @param {Topic} topic @param {Frame} frame */
function deliver(topic, frame) {
  topic.cursor = frame.cursor;
  for (const watcher of [...topic.watchers]) {
    if (frame.snapshot) watcher.needsSnapshot = false;
    if (!topic.watchers.has(watcher) || (watcher.needsSnapshot && !frame.error)) continue;
    try {
      watcher.onFrame(frame);
    } catch (error) {
      // One watcher's fault must not cost the others their frame.
      console.error(error);
    }
  }
}

/** @param {string} api @param {Host} host @returns {Link | undefined} */
function openSocket(api, host) {
  /** @type {WebSocket} */
  let socket;
  try {
    const query = host.token && `?${new URLSearchParams({ token: host.token })}`;
    socket = new WebSocket(`${api.replace(/^http/, "ws")}/ws${query}`);
  } catch {
    // Safari before 16 throws unless the content security policy names the socket's host.
    return;
  }
  /** @param {Command} command */
  const send = (command) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  };
  socket.onopen = () => host.subscriptions().forEach(send);
  socket.onmessage = (message) => host.receive(JSON.parse(message.data));
  socket.onclose = host.lost;
  return {
    send,
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/**
 * A stream's topics are in its address, so each change opens another.
 * @param {string} api @param {Host} host @returns {Link}
 */
function openStream(api, host) {
  /** @type {EventSource | undefined} */
  let source;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let opening;
  function open() {
    const wanted = host.subscriptions();
    if (!wanted.length) return host.lost();
    const query = new URLSearchParams({ topics: wanted.map(({ topic }) => topic).join() });
    const cursors = wanted.flatMap(({ cursor }) => cursor ?? []);
    if (cursors.length) query.set("cursor", cursors.join("~"));
    if (host.token) query.set("token", host.token);
    source = new EventSource(`${api}/events?${query}`, { withCredentials: !host.token });
    source.onmessage = (message) => host.receive(JSON.parse(message.data));
    source.onerror = host.lost;
  }
  function close() {
    clearTimeout(opening);
    source?.close();
  }
  function reopen() {
    close();
    opening = setTimeout(open);
  }
  reopen();
  return { send: host.token ? host.redial : reopen, close };
}

/** Workers that could not start or had no room, after which a tab opens its own stream. */
const unusableWorkers = new WeakSet();

/**
 * HTTP/1.1 gives a host six connections for all tabs together, so six streams would starve it.
 * @param {URL} script @param {string} api @param {Host} host @returns {Link | undefined}
 */
function openShared(script, api, host) {
  if (unusableWorkers.has(script)) return;
  try {
    const worker = new SharedWorker(script, { type: "module", name: api });
    const { port } = worker;
    /** @param {Command | {op: "alive" | "close"}} command */
    const send = (command) => port.postMessage(command);
    worker.onerror = () => {
      unusableWorkers.add(script);
      host.lost();
    };
    port.onmessage = ({ data }) => {
      if (data === "full") unusableWorkers.add(script);
      if (typeof data === "string") return host.lost();
      if (!data.topic) send({ op: "alive" });
      host.receive(data);
    };
    host.subscriptions().forEach(send);
    return {
      send,
      close() {
        worker.onerror = port.onmessage = null;
        send({ op: "close" });
      },
    };
  } catch {
    // The browser has no shared workers, or forbids them in this frame.
    unusableWorkers.add(script);
  }
}
