import assert from "node:assert/strict";
import { test } from "node:test";
import { newContest } from "../contest/contests.js";
import {
  assertAccessible,
  assertLight,
  eventually,
  MOVING,
  screenshot,
  useSite,
} from "../harness/index.js";
import { openRush, somePlates } from "../rush/rushes.js";

const site = useSite();

test("an empty site says what will appear, and how to begin", async (t) => {
  const page = await site.open(t, "/", { size: "phone" });
  await page.getByText("Nothing is running just now").waitFor();
  await page.getByText("Nobody has posted yet").waitFor();
  await assertAccessible(page);
  await screenshot(page, "front-empty");
});

test("the front page follows what is published", async (t) => {
  await site.api("POST", "/contests", { title: "Secret plans" });
  const contest = `/contests/${(await site.api("POST", "/contests", { title: "Best song", captcha: "none" })).id}`;
  await site.api("POST", `${contest}/candidates/import`, "name\nAda\n");
  await site.api("POST", `${contest}/open`);
  const rush = `/rushes/${(await site.api("POST", "/rushes", { title: "New plates" })).id}`;
  await site.api("POST", `${rush}/plates/import`, "plate\n京A10001\n京A10002\n");
  await site.api("POST", `${rush}/open`);

  const page = await site.open(t, "/");
  const card = (title) => page.getByRole("listitem").filter({ hasText: title });
  await card("New plates").getByText("2still free").waitFor();
  assert.equal(await card("Secret plans").count(), 0);

  const ada = await site.user("ada");
  const [candidate] = (await site.api("GET", `${contest}/candidates`)).candidates;
  await site.api("POST", `${contest}/votes`, { candidate_id: candidate.id }, ada);
  await site.api("POST", `${rush}/claims`, { plate: "京A10001" }, ada);
  await site.api("POST", `${rush}/pause`);
  const post = await site.api("POST", "/posts", { content: "<b>Hello</b>" }, ada);
  await card("Best song").getByText("1vote so far").waitFor();
  await card("New plates").getByText("1still free").waitFor();
  await card("New plates").getByText("Paused").waitFor();
  await page.getByText("<b>Hello</b>").waitFor();
  await assertAccessible(page);
  await assertLight(page);
  await screenshot(page, "front");

  await site.api("DELETE", `/posts/${post.id}`, undefined, ada);
  await page.getByText("<b>Hello</b>").waitFor({ state: "detached" });
});

test("a new event appears by itself, even after a cut, and moves no card or focus", async (t) => {
  const { path } = await openRush(site, ["京A10001"], {
    title: "The first",
    closes_at: "2099-01-01T00:00:00Z",
  });
  const proxy = await site.proxy(t);
  const page = await site.open(t, "/", { through: proxy, size: "phone" });
  const link = (name) => page.getByRole("link", { name });
  await link("The first").focus();
  await eventually(async () =>
    assert.equal(await page.locator(".home-event .stat:empty").count(), 0),
  );
  const place = await link("The first").boundingBox();

  await newContest(site, { title: "The second" });
  await link("The second").waitFor();
  proxy.cut();
  await openRush(site, ["京A10001", "京A10002", "京A10003"], { title: "The third" });
  await page.getByText("3still free").waitFor();
  assert.equal(await page.locator(":focus").textContent(), "The first");
  assert.deepEqual(await link("The first").boundingBox(), place);

  const below = await link("The third").boundingBox();
  await site.api("PATCH", path, { title: "Renamed" });
  await link("Renamed").waitFor();
  await site.api("POST", `${path}/close`);
  await page.getByRole("listitem").filter({ hasText: "Renamed" }).getByText("0sold").waitFor();
  assert.equal(await page.locator(":focus").textContent(), "Renamed");
  assert.deepEqual(await link("The third").boundingBox(), below);
});

test("once the shown events have closed, a new one has its live count", async (t) => {
  const rushes = [];
  for (let i = 0; i < 6; i++)
    rushes.push(await openRush(site, ["京A10001"], { title: `Round ${i}` }));
  const page = await site.open(t, "/");
  await page.getByRole("link", { name: "Round 5" }).waitFor();
  const { contests } = await site.api("GET", "/contests");
  const open = contests.filter(({ state }) => state === "open").map(({ id }) => `/contests/${id}`);
  for (const path of [...open, ...rushes.map(({ path }) => path)])
    await site.api("POST", `${path}/close`);
  await openRush(site, somePlates(9), { title: "The last round" });
  await page.getByText("9still free").waitFor();
});

test("the page stands still for whoever asks for reduced motion", async (t) => {
  await openRush(site, ["京A10001"], { title: "Pulsing" });
  const page = await site.open(t, "/", MOVING);
  await page.getByRole("link", { name: "Pulsing" }).waitFor();
  const animations = () => page.evaluate(() => document.getAnimations().length);
  assert((await animations()) > 0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await animations(), 0);
});
