import assert from "node:assert/strict";
import { test } from "node:test";
import { apiUrl, get, post } from "../../web/sdk/api.js";

const refusal = (status, error, headers) => Response.json({ error }, { status, headers });

/** Answers requests in turn, throwing the errors among them, and skips the waits between. */
function serve(t, ...answers) {
  const waits = [];
  const requests = [];
  t.mock.method(globalThis, "setTimeout", (action, delay) => {
    if (delay >= 20_000) return;
    waits.push(delay);
    action();
  });
  t.mock.method(globalThis, "fetch", async (_, request) => {
    requests.push(request);
    const answer = answers.shift() ?? new TypeError("no answer");
    if (answer instanceof Error) throw answer;
    return answer;
  });
  return { waits, keys: () => requests.map(({ headers }) => headers.get("Idempotency-Key")) };
}

test("a write is retried with its own key, and the next write has another", async (t) => {
  const { waits, keys } = serve(
    t,
    new TypeError("lost"),
    refusal(503, { code: "unavailable" }, { "Retry-After": "2" }),
    new Response("<h1>Bad Gateway</h1>", { status: 502 }),
    Response.json({ id: 1 }),
    new Response(null, { status: 204 }),
  );
  assert.deepEqual(await post("/posts", {}), { id: 1 });
  assert.equal(await post("/posts", {}), undefined);
  const [first, ...rest] = keys();
  assert.match(first, /^[0-9a-f]{32}$/);
  assert.deepEqual(
    rest.map((key) => key === first),
    [true, true, true, false],
  );
  assert(waits[1] >= 2000, "Retry-After is honoured");
});

test("a refusal is thrown at once, whole", async (t) => {
  const error = { code: "invalid_rows", message: "No.", field: "file", rows: [{ row: 4 }] };
  const { keys } = serve(t, refusal(422, error));
  await assert.rejects(post("/import", new Blob(["a"])), { ...error, status: 422 });
  assert.equal(keys().length, 1);
});

test("retries end", async (t) => {
  const { keys } = serve(t);
  await assert.rejects(get("/session"), { code: "network" });
  assert.deepEqual(keys(), [null, null, null, null]);
});

test("a cancelled request is not retried", async (t) => {
  const { keys } = serve(t);
  const leaving = new AbortController();
  const request = get("/session", { signal: leaving.signal });
  leaving.abort();
  await assert.rejects(request, { name: "AbortError" });
  assert.equal(keys().length, 1);
});

test("only an ordinary call is cut off when its answer is late", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const signals = [];
  t.mock.method(globalThis, "fetch", (_, { signal }) => new Promise(() => signals.push(signal)));
  get("/session");
  get("/site/check", { slow: true });
  post("/import", new Blob(["a"]));
  t.mock.timers.tick(60_000);
  assert.deepEqual(
    signals.map(({ aborted }) => aborted),
    [true, false, false],
  );
});

test("a query keeps zero and drops what is empty", () => {
  assert.equal(
    apiUrl("/a", { page: 0, q: "京 &", sort: "", before: null }),
    "/api/v1/a?page=0&q=%E4%BA%AC+%26",
  );
  assert.equal(apiUrl("/a"), "/api/v1/a");
});
