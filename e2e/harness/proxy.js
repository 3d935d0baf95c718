import { once } from "node:events";
import { connect, createServer } from "node:net";

const LIVE_REQUEST = /^GET \/api\/v1\/(ws|events)\b/;

/** A TCP proxy in front of a loopback server, for the length of one test. */
export async function startProxy(t, target) {
  const sockets = new Set();
  const muted = new WeakSet();
  const live = new WeakSet();
  let silent = false;

  function relay(from, to) {
    sockets.add(from.unref());
    if (silent) muted.add(from);
    from.on("data", (bytes) => muted.has(from) || to.write(bytes));
    from.on("error", () => from.destroy());
    from.on("close", () => {
      sockets.delete(from);
      if (!muted.has(from)) to.end();
    });
  }

  const server = createServer((client) => {
    const upstream = connect(new URL(target).port, "127.0.0.1");
    client.on("data", (bytes) => LIVE_REQUEST.test(bytes) && live.add(client));
    relay(client, upstream);
    relay(upstream, client);
  });
  // A failed check skips later clean-ups, and must not leave the process running.
  await once(server.listen(0, "127.0.0.1").unref(), "listening");

  const proxy = {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Drops every byte from now on, and closes nothing. */
    silence() {
      silent = true;
      for (const socket of sockets) muted.add(socket);
    },
    /** Lets new connections through. Those that were silenced stay so. */
    resume() {
      silent = false;
    },
    /** Whether a socket or an event stream is getting through. */
    carriesLive: () => [...sockets].some((socket) => live.has(socket) && !muted.has(socket)),
    /** Closes every connection. */
    cut() {
      for (const socket of sockets) socket.destroy();
    },
  };
  t.after(() => {
    server.close();
    proxy.cut();
  });
  return proxy;
}
