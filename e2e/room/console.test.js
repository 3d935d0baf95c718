import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agree,
  assertAccessible,
  eventually,
  holdAnswers,
  press,
  screenshot,
  untilLive,
  useSite,
} from "../harness/index.js";
import { cardOf, newRoom, QUESTIONS, untilTexts } from "./rooms.js";

const site = useSite();
const waiting = (page) => page.locator(".room-waiting .room-text");
const shown = (page) => page.locator(".room-shown .room-text");
const untilFocused = (page, text) => page.locator(".room-post:focus", { hasText: text }).waitFor();

test("an operator makes a room, publishes it and exports its posts", async (t) => {
  const page = await site.open(t, "/console/rooms/new", {
    as: await site.user("maker", "operator"),
  });
  await page.getByLabel("Title").fill("Town hall");
  await assertAccessible(page);
  await page.keyboard.press("Enter");
  await page.locator(".event-steps").getByRole("button", { name: "Publish" }).click();
  await agree(page, "Publish");
  await page.getByRole("link", { name: "Open the queue" }).waitFor();
  const path = new URL(page.url()).pathname.replace("/console", "");
  const { approval, entry, captcha } = await site.api("GET", path);
  assert.deepEqual([approval, entry, captcha], [true, "guests", "none"]);
  await site.api("POST", `${path}/posts`, { content: "First" }, await site.guest());
  await page.getByRole("link", { name: "Moderate 1" }).waitFor();
  await assertAccessible(page);
  await screenshot(page, "room-dashboard");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "XLSX" }).click(),
  ]);
  assert.match(download.suggestedFilename(), /^room-\d+-posts\.xlsx$/);
  for (const tab of ["Addresses", "Webhook", "Look", "Settings"]) {
    await page.locator(".tabs").getByRole("link", { name: tab }).click();
    await page.locator(".tabs [aria-current=page]", { hasText: tab }).waitFor();
  }
  await page.getByLabel("Posts wait for approval").uncheck();
  await press(page, "Save");
  await eventually(async () => assert.equal((await site.api("GET", path)).approval, false));
  const front = await site.open(t, "/");
  await front.locator(".home-event", { hasText: "Town hall" }).getByText("questions").waitFor();
});

test("the queue works by keyboard, and a key never reaches a post that someone else has decided", async (t) => {
  const room = await newRoom(site);
  const as = await site.user("moderator", "operator");
  const page = await site.open(t, `/console${room.path}/queue`, { as });
  await page.getByText("Nothing is waiting.").waitFor();
  const [pest, posts] = [await site.guest(), []];
  for (const content of ["One", "Two", "Three"]) posts.push(await room.ask(content));
  for (const content of ["Spam", "More spam"]) await room.ask(content, "", pest);
  await room.ask("Four");
  await untilTexts(waiting(page), ["One", "Two", "Three", "Spam", "More spam", "Four"]);

  await page.keyboard.press("j");
  await page.keyboard.press("a");
  await untilFocused(page, "Two");
  await site.api("POST", `${posts[1]}/approve`);
  await untilFocused(page, "Decided by another moderator");
  await page.keyboard.press("r");
  await page.keyboard.press("ArrowDown");
  await untilFocused(page, "Three");
  await page.keyboard.down("r");
  await untilFocused(page, "Spam");
  await page.keyboard.down("r");
  await page.keyboard.up("r");
  await page.keyboard.press("s");
  await page.getByText("Silenced, and 2 waiting posts rejected.").waitFor();
  await untilFocused(page, "Four");
  await untilTexts(waiting(page), ["Four"]);
  await untilTexts(shown(page), ["One", "Two"]);

  await page.keyboard.press("l");
  for (const [key, mark] of [
    ["p", "pinned"],
    ["c", "current"],
    ["d", "answered"],
  ]) {
    await page.keyboard.press(key);
    await page.locator(`.room-post:focus[data-mark=${mark}]`).waitFor();
  }

  await page.getByRole("link", { name: "Rejected" }).click();
  await press(page.getByRole("row", { name: "Three" }), "Show it");
  await page.getByRole("row", { name: "Three" }).waitFor({ state: "detached" });
  await screenshot(page, "room-rejected");
  await page.getByRole("link", { name: "Silenced people" }).click();
  await page.getByText("Each is listed by the post").waitFor();
  await press(page, "Lift the silence");
  await agree(page, "Lift the silence");
  await room.ask("Sorry", "", pest);
  await page.locator(".tabs").getByRole("link", { name: "Audit" }).click();
  for (const line of ["Silenced the author of post 4.", "Put post 1 on stage.", "Rejected post 3."])
    await page.getByText(line).waitFor();
});

test("the queue is accessible, wide and on a phone", async (t) => {
  const room = await newRoom(site);
  const as = await site.user("host", "operator");
  for (const [i, [content, name]] of QUESTIONS.entries()) {
    const post = await room.ask(content, name);
    if (i > 2) continue;
    await site.api("POST", `${post}/approve`);
    await room.like(post, 3 - i);
  }
  await site.api("PATCH", `${room.path}/posts/1`, { current: true });
  for (const [size, locale] of [
    ["desktop", "en"],
    ["phone", "zh-CN"],
  ]) {
    const page = await site.open(t, `/console${room.path}/queue`, { as, size, locale });
    await cardOf(page, QUESTIONS[0][0]).waitFor();
    await page.keyboard.press("j");
    await screenshot(page, `room-queue-${size}`);
    await assertAccessible(page);
  }
});

test("a late answer to Pause does not undo another operator's change of the settings", async (t) => {
  const { path } = await newRoom(site);
  const page = await site.open(t, `/console${path}`, { as: await site.user("chair", "operator") });
  await untilLive(page);
  const answers = await holdAnswers(page, "**/pause", () => true);
  await press(page, "Pause");
  await answers.untilHeld(1);
  await site.api("PATCH", path, { title: "Theirs" });
  await page.getByRole("heading", { name: "Theirs" }).waitFor();
  await answers.release();
  await page.locator("main header [aria-busy]").waitFor({ state: "detached" });
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), "Theirs");
});
