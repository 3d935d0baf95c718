import assert from "node:assert/strict";
import { test } from "node:test";
import { issueCodes, newContest } from "../contest/contests.js";
import {
  assertAccessible,
  eventually,
  press,
  screenshot,
  serve,
  untilLive,
  useSite,
} from "../harness/index.js";
import { openRush } from "../rush/rushes.js";

const site = useSite();
const RED = "rgb(255, 0, 0)";

/** A PNG of one colour. */
async function picture(page, color) {
  const url = await page.evaluate((color) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 50, height: 20 });
    Object.assign(canvas.getContext("2d"), { fillStyle: color }).fillRect(0, 0, 50, 20);
    return canvas.toDataURL();
  }, color);
  return Buffer.from(url.split(",")[1], "base64");
}

async function choosePicture(page, label) {
  const file = { name: "picture.png", mimeType: "image/png", buffer: await picture(page, "teal") };
  await page.getByLabel(label, { exact: true }).setInputFiles(file);
}

const groundOf = (locator) =>
  locator.evaluate((element) => getComputedStyle(element).backgroundColor);

/** Notes each colour that the page's header is ever drawn with. */
function noteHeaderColors() {
  window.headerColors = new Set();
  new MutationObserver(() => {
    const header = document.querySelector(".site-header");
    if (header) window.headerColors.add(getComputedStyle(header).getPropertyValue("--brand"));
  }).observe(document, { childList: true, subtree: true });
}

test("an admin makes the site their own, and open pages follow", async (t) => {
  const [front, feed] = [await site.open(t, "/", { size: "phone" }), await site.open(t, "/feed")];
  const page = await site.open(t, "/console/site", { as: await site.user("editor", "admin") });
  await page.getByLabel("Site name").fill("Town <Post>");
  await page.getByLabel("Colour", { exact: true }).fill("FFE600");
  await page.getByLabel("Privacy notice").fill("https://example.org/privacy");
  await page.getByLabel("Show the feed").uncheck();
  assert.equal(await groundOf(page.locator(".look-screen .cover")), "rgb(255, 230, 0)");
  await choosePicture(page, "Logo");
  await front.locator(".site-brand .logo").waitFor();
  await press(page, "Save");

  await front.getByRole("heading", { level: 1, name: "Town <Post>" }).waitFor();
  assert.equal(await front.title(), "Live now · Town <Post>");
  assert.equal(await front.getByRole("link", { name: /feed/i }).count(), 0);
  await front.getByRole("link", { name: "Privacy" }).waitFor();
  await feed.getByRole("heading", { name: "Nothing here" }).waitFor();
  await assertAccessible(front);
  await assertAccessible(page);
});

test("an operator dresses a contest, whose page never shows another colour", async (t) => {
  const { path } = await newContest(site);
  const phone = await site.open(t, path, { size: "phone" });
  await untilLive(phone);
  const as = await site.user("designer", "operator");
  const page = await site.open(t, `/console${path}/look`, { as });
  const rules = "Vote **once**. <img src=x>\n\n## Rules\n\n- a\n- b\n- c\n\n[Terms](/login)";
  await page.getByLabel("Description and rules").fill(rules);
  await page.locator(".look-screen strong", { hasText: "once" }).waitFor();
  await page.getByLabel("Colour", { exact: true }).fill("#39ff14");
  await choosePicture(page, "Banner");
  await phone.locator(".cover .banner img").waitFor();
  await press(page, "Save");

  await phone.getByText("Vote once. <img src=x>").waitFor();
  assert.equal(await groundOf(phone.locator(".cover")), "rgb(57, 255, 20)");
  await press(phone, "Read more");
  await assertAccessible(phone);
  await assertAccessible(page);

  await phone.addInitScript(noteHeaderColors);
  await phone.reload();
  await phone.getByRole("heading", { level: 1 }).waitFor();
  assert.deepEqual(await phone.evaluate("[...headerColors]"), ["#39ff14"]);
  await phone.getByRole("link", { name: "Live now" }).click();
  await phone.locator(".home-event .banner img").waitFor();
  assert.notEqual(await groundOf(phone.locator(".home-hero")), "rgb(57, 255, 20)");

  await page.getByLabel("List it on the front page").uncheck();
  await press(page, "Save");
  await phone.locator(".home-event").waitFor({ state: "detached" });
  await page.goto(`/console${path}/audit`);
  await page.getByText("Set the colour to #39ff14").waitFor();
});

test("in an event's colour, only a plate that can be claimed has a bright button", async (t) => {
  const rush = await openRush(site, ["A1", "A2"], { color: "#b3122b" });
  await rush.claim("A1");
  const page = await site.open(t, rush.path, { size: "phone" });
  const ground = (name) => groundOf(page.getByRole("button", { name, exact: true }));
  await untilLive(page);
  assert.equal(await ground("Claim A2"), "rgb(179, 18, 43)");
  assert.notEqual(await ground("Held A1"), "rgb(179, 18, 43)");
  await assertAccessible(page);
});

test("a closed event's badge can be read on a dark colour", async (t) => {
  const { path } = await newContest(site);
  await site.api("PATCH", path, { color: "#b3122b" });
  await site.api("POST", `${path}/close`);
  const page = await site.open(t, path, { size: "phone" });
  await page.locator(".cover .badge", { hasText: "Closed" }).waitFor();
  await assertAccessible(page);
  await screenshot(page, "closed-cover");
});

test("a poster has the photo, also when that is another site's", async (t) => {
  const { path, ids } = await newContest(site);
  const page = await site.open(t, "/", { size: "phone", insecure: true, locale: "zh-CN" });
  const red = await picture(page, "red");
  const host = await serve(t, (request, response) => {
    if (request.url === "/shared.png") response.setHeader("Access-Control-Allow-Origin", "*");
    response.writeHead(200, { "Content-Type": "image/png" }).end(red);
  });
  const candidates = ids.map((id) => `${path}/candidates/${id}`);
  await site.api("PUT", `${candidates[0]}/photo`, red);
  await site.api("PATCH", candidates[1], { photo: `${host}shared.png` });
  await site.api("PATCH", candidates[2], { photo: `${host}kept.png` });

  /** The colour in the middle of an image, to the nearest corner of the colour cube. */
  const middleOf = (src) =>
    page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const pen = document.createElement("canvas").getContext("2d");
      pen.drawImage(image, -image.width / 2, -image.height / 2);
      const channels = [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
      return `rgb(${channels.map((value) => (value > 127 ? 255 : 0)).join(", ")})`;
    }, src);

  for (const [i, isSavable] of [true, true, false].entries()) {
    await page.goto(new URL(candidates[i], page.url()).href);
    await press(page, "生成海报");
    const poster = page.getByRole("img", { name: `${i + 1} 号` });
    const shown = await poster.screenshot();
    assert.equal(await middleOf(`data:image/png;base64,${shown.toString("base64")}`), RED);
    const saved = await page.getByRole("link", { name: "保存" }).getAttribute("href");
    assert.equal((await middleOf(saved)) === RED, isSavable);
    if (isSavable) assert.equal(await poster.getAttribute("src"), saved);
    else await page.getByText("请截屏").waitFor();
  }
  await assertAccessible(page);
});

test("a slip has the site's name, and the event's colour or else the site's", async (t) => {
  await site.api("PATCH", "/site", { name: "Town Post", color: "#ff0000" });
  const { path } = await newContest(site, { voters: "codes" });
  await issueCodes(site, path, 2);
  const as = await site.user("printer", "operator");
  const page = await site.open(t, `/console${path}/codes/print`, { as });
  const slip = page.locator(".event-slips li").first();
  const edge = () => slip.evaluate((element) => getComputedStyle(element).borderTopColor);
  assert.match(await slip.innerText(), /Town Post/);
  assert.equal(await edge(), RED);

  await site.api("PATCH", path, { color: "#0b4f9e" });
  await eventually(async () => assert.equal(await edge(), "rgb(11, 79, 158)"));
  await assertAccessible(page);
  await screenshot(page, "slips");
});
