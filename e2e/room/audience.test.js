import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agree,
  assertAccessible,
  assertLight,
  eventually,
  press,
  screenshot,
  servePage,
  stopClock,
  submit,
  untilLive,
  useSite,
} from "../harness/index.js";
import { cardOf, newRoom, QUESTIONS, untilTexts } from "./rooms.js";

const site = useSite();
const listed = (page) => page.locator(".room-shown .room-text");
const likeOf = (page, text) => cardOf(page.locator(".room-shown"), text).getByRole("button");

test("a stranger types at once, sees what became of the post, and withdraws it", async (t) => {
  const room = await newRoom(site);
  const phone = await site.open(t, room.path, { size: "phone" });
  await phone.getByLabel("Ask a question").fill("Why <b>now</b>?");
  const other = await site.open(t, room.path, { size: "phone" });
  await press(phone, "Send");
  const own = phone.locator(".room-own");
  await own.getByText("Waiting").waitFor();
  await other.getByText("No questions yet").waitFor();
  assert.equal(await phone.getByLabel("Ask a question").inputValue(), "");
  await assertAccessible(phone);
  await assertLight(phone);

  await site.api("POST", `${room.path}/posts/1/approve`);
  await own.getByText("Shown", { exact: true }).waitFor();
  await untilTexts(listed(other), ["Why <b>now</b>?"]);
  await press(phone, "Withdraw");
  await agree(phone, "Withdraw");
  await untilTexts(listed(other), []);
  await own.waitFor({ state: "hidden" });

  await phone.getByLabel("Ask a question").fill("x".repeat(501));
  await press(phone, "Send");
  await phone.getByText("That is over 500 characters.").waitFor();
  await phone.getByLabel("Ask a question").fill("Rude");
  await press(phone, "Send");
  await own.getByText("Waiting").waitFor();
  await site.api("PUT", `${room.path}/posts/2/silence`);
  await own.getByText("Not shown", { exact: true }).waitFor();
  await phone.getByText("A moderator has stopped you").waitFor();
});

test("likes count live, and the list moves only when it is asked to or left alone", async (t) => {
  const room = await newRoom(site, { approval: false });
  const [a, b, c] = [await room.ask("A?"), await room.ask("B?"), await room.ask("C?")];
  const before = (page) => page.clock.install();
  const phone = await site.open(t, room.path, { size: "phone", before });
  await untilTexts(listed(phone), ["A?", "B?", "C?"]);
  await likeOf(phone, "C?").tap();
  await phone.getByRole("button", { name: "Like 1 like", pressed: true }).waitFor();
  await stopClock(phone, 1000);
  // A tapped button stays a pixel lower for a moment.
  await phone.locator(".room-like:active").waitFor({ state: "detached" });
  const place = await likeOf(phone, "C?").boundingBox();
  await room.like(c, 2);
  await site.api("PATCH", b, { current: true, pinned: true });
  await site.api("POST", `${a}/reject`);
  await room.ask("D?");
  await untilTexts(listed(phone), ["B?", "C?", "D?"]);
  await phone.getByRole("button", { name: "Like 3 likes" }).waitFor();
  assert.deepEqual(await likeOf(phone, "C?").boundingBox(), place);

  await site.api("PATCH", b, { answered: true });
  await cardOf(phone, "Answered").waitFor();
  await phone.clock.resume();
  await phone.getByRole("button", { name: "Update order" }).tap();
  await untilTexts(listed(phone), ["C?", "D?", "B?"]);
  await phone.getByRole("button", { name: "Newest" }).tap();
  await room.ask("E?");
  await phone.getByRole("button", { name: "Show 1 new" }).waitFor();
  await phone.clock.fastForward(10_000);
  await untilTexts(listed(phone), ["E?", "D?", "C?", "B?"]);

  await phone.reload();
  await phone.getByRole("button", { name: "Like 3 likes", pressed: true }).tap();
  await phone.getByRole("button", { name: "Like 2 likes", pressed: false }).waitFor();
});

test("a post from beyond the snapshot reaches the top, and the rest come on request", async (t) => {
  const room = await newRoom(site, { approval: false });
  const author = await site.guest();
  const posts = [];
  for (let i = 1; i <= 45; i++) posts.push(await room.ask(`Question ${i}`, "", author));
  const projector = await site.open(t, `${room.path}/board`, { size: "projector" });
  const phone = await site.open(t, room.path, { size: "phone" });
  await projector.getByText("45 questions").waitFor();
  await untilLive(projector);
  await room.like(posts[22], 1);
  await projector.locator("li:first-child").getByText("Question 23").waitFor();
  for (const _page of [2, 3]) await press(phone, "Show more");
  await eventually(async () => assert.equal(await listed(phone).count(), 45));
});

test("a code lets its holder post, and others read", async (t) => {
  const room = await newRoom(site, { entry: "codes", captcha: "pow" });
  await site.api("POST", `${room.path}/codes`, { count: 1 });
  const [{ code }] = (await site.api("GET", `${room.path}/codes`)).codes;
  const phone = await site.open(t, room.path, { size: "phone" });
  await phone.getByText("Anyone can read.").waitFor();
  await phone.locator("[name=code]").fill(code);
  await phone.keyboard.press("Enter");
  await submit(phone, { "Ask a question": "May I?", "Name (optional)": "Ada" });
  await phone.locator(".room-own").getByText("Ada").waitFor();
  const scanned = await site.open(t, `${room.path}#code=${code}`, { size: "phone" });
  await scanned.locator(".room-own").getByText("May I?").waitFor();
  const typed = ["Ask a question", "Name (optional)"].map((label) => scanned.getByLabel(label));
  for (const control of typed) await control.fill("Ada's");
  await press(scanned, "Sign out");
  await scanned.getByText("Anyone can read.").waitFor();
  await scanned.locator(".room-own").waitFor({ state: "hidden" });
  for (const control of typed)
    await eventually(async () => assert.equal(await control.inputValue(), ""));
});

test("the projector is legible and fits any question, and the embed follows", async (t) => {
  const room = await newRoom(site, { approval: false });
  const posts = [];
  for (const [i, [content, name]] of QUESTIONS.entries()) {
    posts.push(await room.ask(content, name));
    await room.like(posts[i], [12, 7, 9, 1, 3][i]);
  }
  await site.api("PATCH", posts[3], { answered: true });
  const projector = await site.open(t, `${room.path}/board`, { size: "projector" });
  const rows = projector.locator(".room-stage-list li p:first-child");
  await untilTexts(
    rows,
    [0, 2, 1, 4].map((i) => QUESTIONS[i][0]),
  );
  const { height } = projector.viewportSize();
  const sizeOf = (text) => text.evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize));
  assert((await sizeOf(rows.first())) > height / 24);
  assert((await projector.getByAltText("QR code").boundingBox()).height > height / 3);
  await assertAccessible(projector);
  await screenshot(projector, "room-projector");

  const question = projector.locator(".room-stage-question");
  for (const content of ["问".repeat(500), QUESTIONS[2][0].replace("two", "three")]) {
    await site.api("PATCH", await room.ask(content, "Tomás"), { current: true });
    await untilTexts(question, [content]);
    assert(
      await question.evaluate(
        (it) =>
          it.scrollHeight <= it.clientHeight &&
          document.documentElement.scrollHeight <= innerHeight,
      ),
    );
  }
  assert((await sizeOf(question)) > height / 20);
  await screenshot(projector, "room-projector-current");

  await site.api("POST", `${room.path}/posts/6/reject`);
  await site.api("PATCH", posts[4], { pinned: true });
  await site.api("PATCH", room.path, { approval: true });
  for (const [size, locale, label] of [
    ["phone", "en", "Send"],
    ["phone", "zh-CN", "发送"],
    ["desktop", "en", "Send"],
  ]) {
    const page = await site.open(t, room.path, { size, locale });
    await likeOf(page, QUESTIONS[0][0]).click();
    await page.locator("textarea").fill("Is there a recording?");
    await press(page, label);
    await page.locator(".room-own").waitFor();
    await screenshot(page, `room-${size}-${locale}`);
    await assertAccessible(page);
  }

  const embed = await site.open(t, `/embed${room.path}?top=2`, { size: "phone" });
  await cardOf(embed, "Now on stage").waitFor();
  await assertAccessible(embed);
  await screenshot(embed, "room-embed");
  await embed.goto(await servePage(t, `<iframe src="${embed.url()}"></iframe>`));
  await site.api("PATCH", posts[1], { current: true });
  await untilTexts(embed.frameLocator("iframe").locator(".room-text"), [
    QUESTIONS[1][0],
    QUESTIONS[4][0],
  ]);
});
