import assert from "node:assert/strict";
import { test } from "node:test";
import routes from "../../web/core/routes.json" with { type: "json" };
import { cardOf, NAMES, newContest, voteFor } from "../contest/contests.js";
import { composerOf, untilShown } from "../feed/posts.js";
import { untilDrawn } from "../harness/checks.js";
import { OLDEST } from "../harness/compat.js";
import { press, screenshot, stage, useSite } from "../harness/index.js";
import { asOldest } from "../harness/old-browser.js";
import { heading, openRush, somePlates } from "../rush/rushes.js";

const site = useSite("--rate-limits", "off");
const [ADA, BO] = NAMES;
const PLATES = somePlates(6);

for (const [browser, version] of Object.entries(OLDEST)) {
  const open = (t, path, options) =>
    site.open(t, path, { size: "phone", before: asOldest(browser), ...options });

  test(`${browser} ${version} votes and claims with proof of work, and is live`, async (t) => {
    const contest = await newContest(site, { captcha: "pow" });
    const page = await open(t, contest.path);
    assert.equal(await page.evaluate("[].toSorted"), undefined);
    await voteFor(page, ADA);
    await cardOf(page, ADA).getByText("1 vote").waitFor();
    const margin = await page.locator(".site-brand img").evaluate(({ style }) => style.marginRight);
    assert.equal(margin, browser === "webview_android" ? "8px" : "");
    await screenshot(page, `${browser}-gallery`);

    await page.goto((await openRush(site, PLATES, { captcha: "pow" })).path);
    await page.getByLabel("Type the plate you want").fill(PLATES[0]);
    await page.keyboard.press("Enter");
    await heading(page, "Held for you").waitFor();
    await screenshot(page, `${browser}-rush`);
  });

  test(`${browser} ${version} opens a rush's filters, and closes them again`, async (t) => {
    const page = await open(t, (await openRush(site, PLATES)).path);
    for (const state of ["visible", "hidden"]) {
      await press(page, "Filters");
      await page.getByLabel("Ends with").waitFor({ state });
    }
  });

  test(`${browser} ${version} is asked an image in a dialog`, async (t) => {
    const page = await open(t, (await newContest(site, { captcha: "image" })).path);
    const dialog = page.getByRole("dialog");
    async function answer(route) {
      await dialog.getByLabel("Type the digits").fill("12");
      const [request] = await Promise.all([
        page.waitForRequest(route),
        page.keyboard.press("Enter"),
      ]);
      assert.match(request.postDataJSON().captcha, /.:12$/);
    }
    await press(page, `Vote for ${BO}`);
    await dialog.getByRole("img").waitFor();
    await screenshot(page, `${browser}-dialog`);
    await page.keyboard.press("Escape");
    await dialog.waitFor({ state: "detached" });
    await cardOf(page, BO).locator("button:focus").waitFor();
    await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
    await press(page, `Vote for ${ADA}`);
    await answer("**/votes");

    await page.goto((await openRush(site, PLATES, { captcha: "image" })).path);
    await page.getByLabel("Type the plate you want").fill(PLATES[0]);
    await press(page, "Claim");
    await answer("**/claims");
  });

  test(`${browser} ${version} posts, and tells its other tabs who it is`, async (t) => {
    const page = await open(t, "/feed/home", { as: await site.user(`old${version}`) });
    await composerOf(page).fill("From an old phone");
    await page.keyboard.press("Control+Enter");
    await untilShown(page, ["From an old phone"]);

    const stranger = await open(t, "/nowhere");
    const other = await stranger.context().newPage();
    await other.goto("/nowhere");
    await stage(other, ["core/session"], ({ h, onIdentity }) => {
      const [told, left] = [h("p"), new AbortController()];
      onIdentity(() => told.append("stale listener "), left.signal);
      onIdentity(() => told.append("told"));
      left.abort();
      return told;
    });
    await stage(stranger, ["core/session"], ({ ensureIdentity }) => ensureIdentity());
    await other.getByText("told", { exact: true }).waitFor();
  });

  test(`${browser} ${version} draws every page`, async (t) => {
    const admin = await site.user(`admin${version}`, "admin");
    const [contest, rush] = [await newContest(site), await openRush(site, PLATES)];
    await Promise.all([contest.vote(0), rush.claim(PLATES[0])]);
    const post = await site.api("POST", "/posts", { content: "Hello" }, admin);
    const ids = { contests: contest.id, candidates: contest.ids[0], rushes: rush.id };
    const room = await site.api("POST", "/rooms", { title: "Questions" });
    await site.api("POST", `/rooms/${room.id}/open`);
    Object.assign(ids, { people: admin.id, posts: post.id, rooms: room.id });
    const opens_at = new Date(Date.now() + 3_600_000).toISOString();
    const lottery = await openRush(site, PLATES, { start: "lottery", opens_at });
    const page = await open(t, "/", { as: admin });
    await stage(page, ["core/router"], ({ navigate }) => {
      window.go = navigate;
    });
    for (const { path } of routes) {
      const example = path
        .replace(/rushes\/:id(?=\/(board|lottery))/, `rushes/${lottery.id}`)
        .replace(/(\w+)\/:\w+/g, (_, kind) => `${kind}/${ids[kind]}`);
      await page.evaluate((url) => window.go(url), example);
      await untilDrawn(page);
      // A fault in a page is also logged, which fails the test.
      assert.notEqual(await page.title(), "Nothing here · Hubbub", example);
    }
  });
}

const TOO_OLD = {
  "lacks a basic function": (page) => page.addInitScript("delete Promise.allSettled"),
  "has no modules": (page) => page.addInitScript("delete HTMLScriptElement.prototype.noModule"),
  "cannot read the script": (page) =>
    page.route("**/core/bundle.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: "a ?! b" }),
    ),
};

for (const [flaw, before] of Object.entries(TOO_OLD)) {
  test(`a browser that ${flaw} gets a sentence in both languages`, async (t) => {
    const page = await site.open(t, "about:blank", { before });
    await page.addInitScript(`addEventListener("error", (event) => event.preventDefault())`);
    await page.goto("/");
    await page.getByText(/This browser is too old.*浏览器版本过旧/).waitFor();
  });
}
