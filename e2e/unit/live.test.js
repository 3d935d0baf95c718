import assert from "node:assert/strict";
import { test } from "node:test";
import { createLive } from "../../web/sdk/live.js";

const LONGEST_RETRY_MS = 10_000;

/** Node 20's own mock cancels the wrong timer when it is given one that has fired. */
function fakeTimers(t) {
  const timers = new Set();
  let now = 0;
  t.mock.method(globalThis, "clearTimeout", (timer) => timers.delete(timer));
  t.mock.method(globalThis, "setTimeout", (action, delay = 0) => {
    const timer = { action, due: now + delay };
    timers.add(timer);
    return timer;
  });
  return function pass(milliseconds) {
    now += milliseconds;
    for (const timer of timers) if (timer.due <= now && timers.delete(timer)) timer.action();
  };
}

/** A connection whose sockets, streams and timers are in the test's hands. */
function connection(t, options) {
  const pass = fakeTimers(t);
  const links = [];
  class Link {
    static OPEN = 1;
    sent = [];
    constructor(url) {
      this.url = decodeURIComponent(url);
      links.push(this);
    }
    accept() {
      this.readyState = Link.OPEN;
      this.onopen();
    }
    send(text) {
      this.sent.push(Object.values(JSON.parse(text)).join(" "));
    }
    tell(frame) {
      this.onmessage({ data: JSON.stringify(frame) });
    }
    fail() {
      (this.onclose ?? this.onerror)();
    }
    close() {
      this.closed = true;
    }
  }
  const page = new EventTarget();
  Object.assign(globalThis, {
    WebSocket: Link,
    EventSource: Link,
    addEventListener: page.addEventListener.bind(page),
  });
  const live = createLive({ api: "https://site.test/api", ...options });

  function watch(topic) {
    const watching = new AbortController();
    const cursors = [];
    live.watch(topic, (frame) => cursors.push(frame.cursor ?? frame.error.code), watching.signal);
    return { cursors, stop: () => watching.abort() };
  }

  /** Lets time pass until another link is opened, and tells how long that took. */
  function awaitLink() {
    const before = links.length;
    let waited = 0;
    for (; links.length === before && waited <= LONGEST_RETRY_MS; waited += 10) pass(10);
    assert.equal(links.length, before + 1, "another link is opened");
    return Object.assign(links.at(-1), { waited });
  }

  function follow(topic) {
    const watcher = watch(topic);
    links[0].accept();
    links[0].tell({ topic, cursor: "1", snapshot: {} });
    return watcher;
  }
  return { pass, live, links, page, watch, follow, awaitLink };
}

test("all topics share one socket, and resume by cursor", (t) => {
  const { live, links, watch, follow, awaitLink } = connection(t);
  const first = follow("a");
  watch("b");
  links[0].tell({ topic: "a", cursor: "2", events: [] });
  assert.deepEqual(
    [links.length, links[0].url, live.status()],
    [1, "wss://site.test/api/ws", "live"],
  );

  links[0].fail();
  assert.equal(live.status(), "stale");
  const next = awaitLink();
  next.accept();
  assert.deepEqual(next.sent, ["subscribe a 2", "subscribe b"]);
  next.tell({ topic: "a", cursor: "3", events: [] });
  assert.deepEqual([first.cursors, live.status()], [["1", "2", "3"], "live"]);
});

test("a blocked socket falls back to a stream, without alarm", (t) => {
  const { live, links, watch, awaitLink } = connection(t);
  watch("a");
  links[0].fail();
  assert.equal(awaitLink().url, "https://site.test/api/events?topics=a");
  assert.equal(live.status(), "connecting");
});

test("a socket that hangs falls back too", (t) => {
  const { watch, awaitLink } = connection(t);
  watch("a");
  assert.match(awaitLink().url, /events/);
});

test("a stream is reopened with the cursors that it has when its topics change", (t) => {
  const { watch, awaitLink } = connection(t, { sseOnly: true });
  watch("a");
  watch("b");
  const first = awaitLink();
  first.tell({ topic: "a", cursor: "a1", snapshot: {} });
  first.tell({ topic: "b", cursor: "b1", snapshot: {} });
  watch("c");
  assert.equal(awaitLink().url, "https://site.test/api/events?topics=a,b,c&cursor=a1~b1");
  assert(first.closed);
});

test("heartbeats keep a link, and silence ends it", (t) => {
  const { pass, live, links, follow, awaitLink } = connection(t);
  follow("a");
  for (let beat = 0; beat < 5; beat++) {
    pass(16_000);
    links[0].tell({});
  }
  assert.deepEqual([links.length, live.status()], [1, "live"]);
  pass(23_000);
  assert.deepEqual([links[0].closed, live.status()], [true, "stale"]);
  awaitLink();
});

test("retries slow down to a limit, at random moments", (t) => {
  const { links, follow, awaitLink } = connection(t);
  follow("a");
  const waits = Array.from({ length: 20 }, () => {
    links.at(-1).fail();
    return awaitLink().waited;
  });
  assert(waits[0] <= 1_010 && waits.slice(4).every((wait) => wait >= 2_500), `${waits}`);
  assert(new Set(waits.slice(4)).size > 4, `${waits}`);
});

test("a second watcher begins with a snapshot, and the first misses nothing", (t) => {
  const { links, watch, follow } = connection(t);
  const first = follow("a");
  const second = watch("a");
  const [link] = links;
  link.tell({ topic: "a", cursor: "2", events: [] });
  link.tell({ topic: "a", cursor: "3", snapshot: {} });
  first.stop();
  link.tell({ topic: "a", cursor: "4", events: [] });
  assert.deepEqual(
    [first.cursors, second.cursors],
    [
      ["1", "2", "3"],
      ["3", "4"],
    ],
  );
  assert.deepEqual(link.sent, ["subscribe a", "unsubscribe a", "subscribe a"]);

  second.stop();
  assert.equal(link.sent.at(-1), "unsubscribe a");
  link.tell({});
  assert(link.closed, "a link with no topics is closed");
});

test("a refused topic is left alone until the identity changes", (t) => {
  const { live, links, watch, follow, awaitLink } = connection(t);
  follow("a");
  const home = watch("home");
  links[0].tell({ topic: "home", error: { code: "unauthenticated" } });
  assert.deepEqual(home.cursors, ["unauthenticated"]);
  links[0].fail();
  awaitLink().accept();
  assert.deepEqual(links[1].sent, ["subscribe a 1"]);

  live.reconnect();
  links[2].accept();
  assert.deepEqual(links[2].sent, ["subscribe a 1", "subscribe home"]);
});

test("a watcher that throws costs the others nothing", (t) => {
  const logged = t.mock.method(console, "error", () => {});
  const { live, follow } = connection(t);
  live.watch("a", () => assert.fail("broken"), new AbortController().signal);
  assert.deepEqual([follow("a").cursors, logged.mock.callCount()], [["1"], 1]);
});

test("a page that is put away hangs up, and resumes when it is back", (t) => {
  const { pass, links, page, follow } = connection(t);
  follow("a");
  page.dispatchEvent(new Event("pagehide"));
  pass(60_000);
  assert.deepEqual([links.length, links[0].closed], [1, true]);
  page.dispatchEvent(Object.assign(new Event("pageshow"), { persisted: true }));
  links[1].accept();
  assert.deepEqual(links[1].sent, ["subscribe a 1"]);
});
