import { once } from "node:events";
import { createServer } from "node:http";

/** Another site on loopback, for the length of one test. Resolves with its address. */
export async function serve(t, handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

export const servePage = (t, html) =>
  serve(t, (_, answer) => answer.setHeader("Content-Type", "text/html").end(html));
