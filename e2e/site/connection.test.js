import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, MOVING, stage, untilReconnected, useSite } from "../harness/index.js";

const site = useSite("--rate-limits", "off");
let authors = 0;

/** A new author, whose topic no other test posts to. */
async function newAuthor() {
  const user = await site.user(`author${++authors}`);
  return {
    ...user,
    topic: `user:${user.id}`,
    post: (content) => site.api("POST", "/posts", { content }, user),
  };
}

/** Makes a page follow a topic of posts. Resolves with a check of the posts that it then has. */
async function follow(page, topic) {
  await stage(
    page,
    ["core/connection"],
    ({ watch, signal }, topic) =>
      new Promise((resolve) => {
        const onFrame = ({ snapshot, events = [] }) => {
          if (snapshot) window[topic] = snapshot.posts.map(({ content }) => content).reverse();
          window[topic].push(...events.map(({ post }) => post.content));
          resolve();
        };
        watch(topic, onFrame, signal);
      }),
    topic,
  );
  return (posts) =>
    eventually(async () =>
      assert.deepEqual(await page.evaluate((topic) => window[topic], topic), posts),
    );
}

test("behind a proxy that goes silent, the page says so and catches up by itself", async (t) => {
  const author = await newAuthor();
  const proxy = await site.proxy(t);
  const page = await site.open(t, "/nowhere", {
    ...MOVING,
    through: proxy,
    before: (page) => page.clock.install(),
  });
  const has = await follow(page, author.topic);

  proxy.silence();
  const posts = Array.from({ length: 30 }, (_, i) => `Post ${i}`);
  for (const content of posts) await author.post(content);
  await page.clock.fastForward(23_000);
  await page.getByText("This page may be out of date").waitFor();
  proxy.resume();
  await untilReconnected(page, proxy);
  await has(posts);
});

for (const [name, query, before] of [
  ["a socket", ""],
  ["a shared stream", "?transport=sse"],
  [
    "a stream of its own",
    "?transport=sse",
    (page) => page.addInitScript("delete window.SharedWorker"),
  ],
  [
    "a stream, when sockets are blocked,",
    "",
    (page) => page.routeWebSocket(/./, (socket) => socket.close()),
  ],
]) {
  test(`${name} resumes after a cut, with each post once and in order`, async (t) => {
    const author = await newAuthor();
    const proxy = await site.proxy(t);
    const page = await site.open(t, `/nowhere${query}`, { through: proxy, insecure: true, before });
    const has = await follow(page, author.topic);
    await author.post("before");
    await has(["before"]);
    proxy.cut();
    await author.post("during");
    await has(["before", "during"]);
    await author.post("after");
    await has(["before", "during", "after"]);
  });
}

test("going offline is shown, and ends with the network's return", async (t) => {
  const author = await newAuthor();
  const page = await site.open(t, "/nowhere", { size: "phone" });
  const has = await follow(page, author.topic);
  const [header, content] = [page.getByRole("banner"), page.locator(".page")];
  const place = await content.boundingBox();
  await page.context().setOffline(true);
  const [warning, above] = [
    await page.getByText("You are offline").boundingBox(),
    await header.boundingBox(),
  ];
  assert(
    warning.y >= above.y + above.height && warning.y + warning.height <= place.y,
    "it covers something",
  );
  assert.deepEqual(await content.boundingBox(), place);
  await author.post("meanwhile");
  await page.context().setOffline(false);
  await has(["meanwhile"]);
});

test("eight tabs on event streams all load, write and hear each other", async (t) => {
  const author = await newAuthor();
  const first = await site.open(t, "/nowhere?transport=sse", { as: author, insecure: true });
  const tabs = [{ page: first, has: await follow(first, author.topic) }];
  while (tabs.length < 8) {
    const page = await first.context().newPage();
    page.on("websocket", () => assert.fail("a socket was opened"));
    await page.goto("/nowhere?transport=sse");
    tabs.push({ page, has: await follow(page, author.topic) });
  }
  const posts = tabs.map((_, i) => `From tab ${i}`);
  for (const [i, { page }] of tabs.entries()) {
    await stage(page, ["sdk/api"], ({ post }, content) => post("/posts", { content }), posts[i]);
  }
  for (const { has } of tabs) await has(posts);

  await first.close();
  await author.post("Last");
  await tabs[7].has([...posts, "Last"]);
});

test("a private topic goes on after its owner changes their password", async (t) => {
  const author = await newAuthor();
  const page = await site.open(t, "/nowhere", { as: author });
  const has = await follow(page, "home");
  await stage(
    page,
    ["sdk/api", "core/session"],
    async ({ put, post, refreshSession }, current_password) => {
      await put("/password", { current_password, password: "a newer long password" });
      await refreshSession();
      await post("/posts", { content: "Still here" });
    },
    author.password,
  );
  await has(["Still here"]);
});
