/** What every button and dialog owes to a shaky finger and a poor network, tried across the pages. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { newContest } from "../contest/contests.js";
import { chooseFor, composerOf } from "../feed/posts.js";
import { button, eventually, press, stopClock, untilLive, useSite } from "../harness/index.js";
import { heading, openRush } from "../rush/rushes.js";

const site = useSite();
let named = 0;
const someone = (role) => site.user(`person${++named}`, role);
const inDialog = (page, name) => button(page.getByRole("dialog"), name);
const lengthOf = async (path, list) => (await site.api("GET", path))[list].length;

/** Opens a page on a phone whose clock the test can move. */
async function open(t, path, as) {
  const page = await site.open(t, path, { as, size: "phone", before: (it) => it.clock.install() });
  await untilLive(page);
  return page;
}

async function posted(author, content = `post ${++named}`) {
  return site.api("POST", "/posts", { content }, author);
}

// Each scene leaves a page one press away from a write. `effects` counts what such presses have done.
const SCENES = {
  async vote(t) {
    const contest = await newContest(site, { votes_per_voter: 3, votes_per_candidate: 3 });
    const page = await open(t, contest.path);
    return { page, control: button(page, "Vote for Ada Okafor"), effects: contest.total };
  },

  async claim(t) {
    const { path } = await openRush(site, [`AB${++named}1`, `AB${named}2`]);
    const page = await open(t, path);
    const effects = () => lengthOf(`${path}/history`, "events");
    const untilTold = () => heading(page, "Held for you").waitFor();
    return { page, control: page.locator(".rush-plates button").first(), effects, untilTold };
  },

  async follow(t) {
    const author = await someone();
    await posted(author);
    const page = await open(t, `/people/${author.id}`, await someone());
    const effects = async () => (await site.api("GET", `/users/${author.id}`)).counts.followers;
    return { page, control: button(page, `Follow ${author.username}`), effects };
  },

  async dismiss(t) {
    const [author, reader] = [await someone(), await someone()];
    for (const _ of [1, 2]) {
      const { id } = await posted(author);
      await site.api("POST", `/posts/${id}/reports`, { reason: "spam" }, reader);
    }
    const waiting = () => lengthOf("/reports", "cases");
    const before = await waiting();
    const page = await open(t, "/console/reports", await someone("operator"));
    const effects = async () => before - (await waiting());
    return { page, control: button(page, "Dismiss").first(), effects };
  },

  async pause(t) {
    const { path } = await newContest(site);
    const page = await open(t, `/console${path}`, await someone("operator"));
    const effects = async () => Number((await site.api("GET", path)).state === "paused");
    return { page, control: button(page, "Pause"), effects };
  },

  async post(t) {
    const author = await someone();
    const page = await open(t, "/feed", author);
    await composerOf(page).fill("Hello");
    const effects = () => lengthOf(`/users/${author.id}/posts`, "posts");
    return { page, control: button(page, "Post"), effects };
  },

  async "new contest"(t) {
    const before = await lengthOf("/contests", "contests");
    const page = await open(t, "/console/contests/new", await someone("operator"));
    await page.getByLabel("Title").fill("Encore");
    const effects = async () => (await lengthOf("/contests", "contests")) - before;
    return { page, control: page.locator("form button.primary"), effects };
  },

  async "new token"(t) {
    const before = await lengthOf("/tokens", "tokens");
    const page = await open(t, "/console/tokens", await someone("admin"));
    await press(page, "New token");
    await page.getByRole("dialog").getByLabel("Name").fill("Exports");
    const effects = async () => (await lengthOf("/tokens", "tokens")) - before;
    return { page, control: inDialog(page, "Create"), effects, outcome: ".account-secret:visible" };
  },

  async "delete a post"(t) {
    const author = await someone();
    const { content } = await posted(author);
    const page = await open(t, `/people/${author.id}`, author);
    await chooseFor(page, content, "Delete");
    const effects = async () => 1 - (await lengthOf(`/users/${author.id}/posts`, "posts"));
    return { page, control: inDialog(page, "Delete"), effects };
  },

  async "close a rush"(t) {
    const { path } = await openRush(site, [`CD${++named}`]);
    const page = await open(t, `/console${path}`, await someone("operator"));
    await page.getByRole("button", { name: /^Close/ }).click();
    const effects = async () => Number((await site.api("GET", path)).state === "closed");
    return { page, control: page.locator("dialog button.danger"), effects };
  },

  async "add a candidate"(t) {
    const { path } = await newContest(site);
    const page = await open(t, `/console${path}/candidates`, await someone("operator"));
    await press(page, "Add a candidate");
    await page.getByRole("dialog").getByLabel("Name", { exact: true }).fill("Latecomer");
    const effects = async () => (await site.api("GET", path)).candidates - 5;
    return { page, control: inDialog(page, "Save"), effects };
  },
};

const isWrite = (request) => request.method() !== "GET" && !request.url().endsWith("/me");
/** A button that has opened a dialog is busy until the dialog closes. */
const assertIdle = async (page) =>
  assert.equal(
    await page
      .locator("dialog [aria-busy=true], body:not(:has(dialog)) button[aria-busy=true]")
      .count(),
    0,
  );
const untilIdle = (page) => eventually(() => assertIdle(page));
const untilEffects = ({ effects }, count) =>
  eventually(async () => assert.equal(await effects(), count));

/** Runs a page's retries without waiting for them. */
const untilGivenUp = (page) =>
  eventually(async () => {
    await page.clock.fastForward(1_000);
    await assertIdle(page);
  });

/** Presses, and lets the write through but none of its answers. */
async function loseAnswer(scene) {
  const { page, control } = scene;
  await page.route("**/api/v1/**", async (route) => {
    if (!isWrite(route.request())) return route.fallback();
    await route.fetch();
    await route.abort();
  });
  await control.tap();
  await untilEffects(scene, 1);
  // A hurried clock would give up before the frame that tells the outcome.
  await scene.untilTold?.();
  await untilGivenUp(page);
  await page.unrouteAll({ behavior: "wait" });
}

for (const name of Object.keys(SCENES)) {
  test(`a double tap acts once: ${name}`, async (t) => {
    const scene = await SCENES[name](t);
    const { page, control } = scene;
    await control.tap({ trial: true });
    const { x, y, width, height } = await control.boundingBox();
    const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
    // With the clock stopped, the first tap has had all its effect 250 ms later, as on a fast network.
    await stopClock(page, 2000);
    await tap();
    await untilEffects(scene, 1);
    await untilIdle(page);
    await page.clock.runFor(250);
    const [address, writes] = [page.url(), []];
    page.on("request", (request) => isWrite(request) && writes.push(request.url()));
    const dialogs = await page.getByRole("dialog").count();
    await tap();
    await page.clock.resume();
    await untilIdle(page);
    assert.deepEqual(await page.locator(".error:not(:empty), .toast.bad").allTextContents(), []);
    const after = [writes, page.url(), await page.getByRole("dialog").count()];
    assert.deepEqual(after, [[], address, dialogs]);
    assert.equal(await scene.effects(), 1);
  });
}

for (const name of ["post", "new contest", "new token", "add a candidate"]) {
  test(`a press repeated after a lost answer acts once: ${name}`, async (t) => {
    const scene = await SCENES[name](t);
    const { page, control } = scene;
    await loseAnswer(scene);
    await page.getByText("may have gone through").waitFor();
    // A press that sends nothing must not make the page forget.
    await page.context().setOffline(true);
    await control.tap();
    await untilGivenUp(page);
    await page.context().setOffline(false);
    const answered = page.waitForResponse((response) => isWrite(response.request()));
    await control.tap();
    assert((await answered).ok());
    assert.equal(await scene.effects(), 1);
  });
}

for (const name of ["new token", "delete a post", "close a rush", "add a candidate"]) {
  test(`Cancel stops what could not be sent: ${name}`, async (t) => {
    const { page, control, effects } = await SCENES[name](t);
    await stopClock(page, 2000);
    await page.context().setOffline(true);
    const failed = page.waitForEvent("requestfailed", isWrite);
    await control.press("Enter");
    await failed;
    await inDialog(page, "Cancel").press("Enter");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.context().setOffline(false);
    const writes = [];
    page.on("request", (request) => isWrite(request) && writes.push(request.url()));
    await page.clock.runFor(15_000);
    await page.clock.resume();
    await untilLive(page);
    assert.deepEqual([writes, await effects()], [[], 0]);
  });

  test(`a Cancel that comes too late says so: ${name}`, async (t) => {
    const scene = await SCENES[name](t);
    const { page, control, outcome } = scene;
    const held = new Promise((resolve) =>
      page.route("**/api/v1/**", (route) =>
        isWrite(route.request()) ? resolve(route) : route.fallback(),
      ),
    );
    await control.tap();
    const route = await held;
    await inDialog(page, "Cancel").tap();
    await page.getByText("It is too late to cancel").waitFor();
    await route.continue();
    await untilEffects(scene, 1);
    if (outcome) await page.getByRole("dialog").locator(outcome).waitFor();
  });
}

for (const name of ["new token", "add a candidate"]) {
  test(`Cancel after a lost answer says that it may have gone through: ${name}`, async (t) => {
    const scene = await SCENES[name](t);
    await loseAnswer(scene);
    await inDialog(scene.page, "Cancel").tap();
    await scene.page.getByText("No more tries will be made").waitFor();
  });
}

for (const [name, news] of [
  ["vote", "Your vote for Ada Okafor is counted."],
  ["claim", "Held for you"],
]) {
  test(`a lost answer is no failure once the page has learnt the outcome: ${name}`, async (t) => {
    const scene = await SCENES[name](t);
    await loseAnswer(scene);
    await scene.page.getByText(news).first().waitFor();
    assert.equal(await scene.page.locator(".toast.bad").count(), 0);
  });
}

test("a button that slides under the finger takes no tap until it has been seen", async (t) => {
  const { page, control, effects } = await SCENES.dismiss(t);
  await control.tap({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  const { cases } = await site.api("GET", "/reports");
  await untilLive(page);
  await stopClock(page, 2000);
  await page.clock.runFor(2000); // past the rests that follow the first snapshots
  await site.api("DELETE", `/posts/${cases[0].post.id}/reports`);
  await page.getByText(cases[0].post.content, { exact: true }).waitFor({ state: "detached" });
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.clock.resume();
  await untilIdle(page);
  assert.equal(await effects(), 1);
});
