import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agree,
  assertAccessible,
  assertLight,
  eventually,
  press,
  screenshot,
  untilLive,
  useSite,
} from "../harness/index.js";
import { chooseFor, composerOf, postMany, shownPosts, untilShown } from "./posts.js";

const site = useSite("--rate-limits", "off");
const post = (author, content, parent) =>
  site.api("POST", "/posts", { content, reply_to: parent?.id }, author);
const cardOf = (page, text) => page.locator("article", { hasText: text });
const users = (...names) => Promise.all(names.map((name) => site.user(name)));

/** A PNG that the browser paints: a sun over a hill. */
async function painting(page, hue, width, height) {
  const url = await page.evaluate(
    ([hue, width, height]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const pen = canvas.getContext("2d");
      const discs = [
        [80, 0, 0, 9],
        [96, 0.65, 0.35, 0.14],
        [40, 0.3, 1.7, 1.05],
      ];
      for (const [light, x, y, radius] of discs) {
        pen.fillStyle = `hsl(${hue} 60% ${light}%)`;
        pen.beginPath();
        pen.arc(x * width, y * height, radius * height, 0, 7);
        pen.fill();
      }
      return canvas.toDataURL();
    },
    [hue, width, height],
  );
  const buffer = Buffer.from(url.split(",")[1], "base64");
  return { name: `${hue}.png`, mimeType: "image/png", buffer };
}

test("a thread is live, and each reply stands under the one that it answers", async (t) => {
  const [ada, bo, cy] = await users("ada", "bo", "cy");
  const question = await post(ada, "Which stall should we try first tonight?");
  const first = await post(bo, "The noodles by the east gate.", question);
  await post(cy, "Anything with no queue.", question);
  const page = await site.open(t, `/posts/${question.id}`, { as: cy, size: "phone" });
  await untilLive(page);
  const nested = await post(ada, "Are they the hand-pulled ones?", first);
  await page.getByRole("textbox", { name: "Your reply" }).fill("Or dumplings.");
  await page.getByRole("button", { name: "Reply", exact: true }).tap();
  const texts = [question, first, nested].map(({ content }) => content);
  await untilShown(page, [...texts, "Anything with no queue.", "Or dumplings."]);
  await cardOf(page, "Which stall").getByRole("link", { name: "Replies: 3" }).waitFor();
  await assertLight(page);
  await assertAccessible(page);
  await screenshot(page, "feed-thread");

  await cardOf(page, "hand-pulled").getByRole("link", { name: "Replies: 0" }).tap();
  await untilShown(page, texts);
  await assertAccessible(page);
  await screenshot(page, "feed-thread-reply");
  await site.api("DELETE", `/posts/${first.id}`, undefined, bo);
  await page.getByText("The post that this answers is deleted or hidden.").waitFor();
  await untilShown(page, [question.content, nested.content]);
});

test("a reply to someone who was erased says so in place of their name", async (t) => {
  const [leaver, stayer] = await users("leaver", "stayer");
  await post(stayer, "Safe travels.", await post(leaver, "I am off."));
  const page = await site.open(t, "/feed", { size: "phone" });
  const parent = (name) => cardOf(page, "Safe travels.").getByRole("link", { name });
  await parent("Replying to leaver").waitFor();
  await site.api("DELETE", `/users/${leaver.id}`);
  await page.reload();
  assert.equal(await parent("Replying to").textContent(), "Replying to an erased account");
});

test("a long thread is read page by page", async (t) => {
  const author = await site.user("chatty");
  const start = await post(author, "Count off");
  await Promise.all(Array.from({ length: 103 }, (_, i) => post(author, `n${i}`, start)));
  const page = await site.open(t, `/posts/${start.id}`);
  assert.equal((await shownPosts(page)).length, 101);
  await press(page, "More replies");
  await eventually(async () => assert.equal((await shownPosts(page)).length, 104));
  assert.equal(await page.getByRole("button", { name: "More replies" }).count(), 0);
  await site.api("DELETE", `/users/${author.id}/posts`);
});

test("a like shows at once, to others too, outlives a reload and can be taken back", async (t) => {
  const [author, fan] = await users("dee", "eli");
  await post(author, "Doors open at seven.");
  const page = await site.open(t, `/people/${author.id}`, { as: fan });
  const stranger = await site.open(t, `/people/${author.id}`);
  const heart = (on, count, pressed) => on.getByRole("button", { name: `Like: ${count}`, pressed });
  await heart(page, 0, false).click();
  await heart(stranger, 1, false).waitFor();
  await page.reload();
  await heart(page, 1, true).click();
  await heart(page, 0, false).waitFor();
  await heart(stranger, 0, false).click();
  await stranger.waitForURL(/\/login/);
});

test("pictures are chosen, described, posted and opened", async (t) => {
  const author = await site.user("fay");
  const page = await site.open(t, "/feed", { as: author, size: "phone" });
  const picker = page.locator("input[type=file]");
  await picker.setInputFiles({
    name: "notes.png",
    mimeType: "image/png",
    buffer: Buffer.from("text"),
  });
  await page.getByText("notes.png: This is not a JPEG").waitFor();
  const files = await Promise.all(
    [20, 150, 210, 280, 330].map((hue) => painting(page, hue, 900, 600)),
  );
  await picker.setInputFiles(files);
  await page.getByText("A post may have four pictures at most.").waitFor();
  await page.getByRole("button", { name: "Remove this picture" }).last().tap();
  await page
    .getByRole("textbox", { name: /^Describe it/ })
    .nth(1)
    .fill("A green hill at noon");
  await composerOf(page).fill("Three hills");
  await assertAccessible(page);
  await screenshot(page, "feed-attaching");
  await page.getByRole("button", { name: "Post", exact: true }).tap();
  await cardOf(page, "Three hills").waitFor();
  assert.equal(await cardOf(page, "Three hills").locator("img").count(), 3);
  // A frame may show the post before its answer has emptied the composer.
  await page.getByText("500 left").waitFor();

  await picker.setInputFiles(await painting(page, 40, 600, 900));
  await page.getByRole("button", { name: "Post", exact: true }).tap();
  await eventually(async () => assert.equal(await page.locator("article img").count(), 4));
  await eventually(async () =>
    assert.equal(
      await page
        .locator("article img")
        .first()
        .evaluate((img) => img.naturalHeight),
      900,
    ),
  );
  await assertAccessible(page);
  await screenshot(page, "feed-pictures");
  await screenshot(await site.open(t, "/feed", { as: author, size: "desktop" }), "feed-wide");

  await page.getByRole("button", { name: "A green hill at noon" }).tap();
  await page.getByText("2 / 3").waitFor();
  await assertAccessible(page);
  await screenshot(page, "feed-viewer");
  await page.keyboard.press("ArrowRight");
  await page.getByText("3 / 3").waitFor();
});

test("notifications are counted and listed live, and read by looking", async (t) => {
  const [gus, hal, ivy, ...fans] = await users("gus", "hal", "ivy", "jo", "kit", "lee", "max");
  const mine = await post(gus, "The stage is ready, and the lights are on.");
  const page = await site.open(t, "/feed/home", { as: gus, size: "phone" });
  await site.api("PUT", `/users/${gus.id}/follow`, undefined, hal);
  await post(ivy, "See you there!", mine);
  for (const fan of fans) await site.api("PUT", `/posts/${mine.id}/like`, undefined, fan);
  const unread = page.getByRole("link", { name: /^Notifications ?3 unread/ });
  await unread.waitFor();
  await assertLight(page);
  await screenshot(page, "feed-unread");
  await unread.tap();
  await page.getByText("max, lee, kit and 1 other liked your post").waitFor();
  assert.equal(await page.getByRole("link", { name: "max" }).count(), 0, "max has no profile");
  await page.getByRole("link", { name: "hal" }).waitFor();
  await page.getByRole("link", { name: "Notifications", exact: true }).waitFor();
  assert.equal(await page.locator(".feed-unread").count(), 3);

  await page.reload();
  await untilLive(page);
  await post(hal, "Save me a seat.", mine);
  await untilShown(page, ["Save me a seat.", "See you there!"]);
  assert.equal(await page.locator(".feed-unread").count(), 1);
  await assertAccessible(page);
  await screenshot(page, "feed-notifications");
  const chinese = await site.open(t, "/feed/notifications?lang=zh", { as: gus, size: "desktop" });
  await chinese.getByText("赞了你的帖子").waitFor();
  await screenshot(chinese, "feed-notifications-zh");
});

test("a block takes each out of the other's open timeline, until it is lifted", async (t) => {
  const [nia, oz] = await users("nia", "oz");
  await post(nia, "Words of nia");
  await post(oz, "Words of oz");
  const hers = await site.open(t, "/feed", { as: nia, size: "phone" });
  const his = await site.open(t, "/feed", { as: oz });
  await cardOf(his, "Words of nia").waitFor();
  await chooseFor(hers, "Words of oz", "Block oz");
  await agree(hers, "Block");
  await cardOf(hers, "Words of oz").waitFor({ state: "detached" });
  await cardOf(his, "Words of nia").waitFor({ state: "detached" });

  const profile = await site.open(t, `/people/${nia.id}`, { as: oz, size: "phone" });
  await profile.getByText("A block hides these posts").waitFor();
  assert.equal(await profile.getByRole("button", { name: /^Follow/ }).count(), 0);
  await screenshot(profile, "feed-blocked");
  await hers.getByRole("link", { name: "Profile" }).tap();
  await hers.getByRole("link", { name: "Blocked people" }).tap();
  await hers.getByRole("button", { name: "Unblock oz" }).waitFor();
  await assertAccessible(hers);
  await hers.getByRole("button", { name: "Unblock oz" }).tap();
  await hers.getByText("You have blocked nobody").waitFor();
  await untilShown(profile, ["Words of nia"]);
});

test("a moderator deletes all of a spammer's posts in one act", async (t) => {
  const [spammer, moderator] = [await site.user("spammer"), await site.user("mod", "operator")];
  await postMany(site, spammer, "Buy", 30);
  const reader = await site.open(t, "/feed");
  await cardOf(reader, "Buy 30").waitFor();
  const page = await site.open(t, `/people/${spammer.id}`, { as: moderator, size: "phone" });
  await screenshot(page, "feed-spammer");
  await press(page, "Delete all posts");
  await agree(page, "Delete all posts");
  await page.getByText("30 posts are deleted.").waitFor();
  await eventually(async () => assert.equal(await cardOf(reader, "Buy").count(), 0));
  await page.goto(new URL("/console/audit", page.url()).href);
  await page.getByText("Deleted all posts by spammer: 30").waitFor();
});
