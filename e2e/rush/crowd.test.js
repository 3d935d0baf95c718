import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agree,
  assertLight,
  button,
  eventually,
  MOVING,
  press,
  servePage,
  untilLive,
  useSite,
} from "../harness/index.js";
import {
  heading,
  inspect,
  openRush,
  shownPlates,
  somePlates,
  statusCard,
  untilPlates,
} from "./rushes.js";

const site = useSite("--rate-limits", "off");
const PLATES = somePlates(10);
const TEN_MINUTES = 600_000;

for (const transport of ["ws", "sse"]) {
  test(`two pages see each other's claim over ${transport}, and no button moves`, async (t) => {
    const { path } = await openRush(site, PLATES);
    const sockets = [];
    const before = (page) => page.on("websocket", (socket) => sockets.push(socket));
    const open = () =>
      site.open(t, `${path}?transport=${transport}`, { size: "phone", before, ...MOVING });
    const [ada, bob] = await Promise.all([open(), open()]);
    await Promise.all([untilLive(ada), untilLive(bob)]);
    const place = await button(bob, `Claim ${PLATES[1]}`).boundingBox();

    await button(ada, `Claim ${PLATES[0]}`).tap();
    await button(bob, `Held ${PLATES[0]}`).waitFor();
    assert.deepEqual(await button(bob, `Claim ${PLATES[1]}`).boundingBox(), place);
    await button(bob, `Claim ${PLATES[1]}`).tap();
    await button(ada, `Held ${PLATES[1]}`).waitFor();
    await button(ada, `Yours ${PLATES[0]}`).waitFor();
    assert.equal(sockets.length > 0, transport === "ws");
  });
}

test("on a phone, no plate moves when the holder's card grows or shrinks", async (t) => {
  const { path, claim } = await openRush(site, PLATES, { review: true });
  const as = await site.guest();
  const page = await site.open(t, path, { as, size: "phone" });
  const plate = page.locator("main .rush-plates li").first();
  const top = async () => (await plate.boundingBox()).y;
  async function staysThrough(change, text) {
    await plate.scrollIntoViewIfNeeded();
    const before = await top();
    await change();
    await statusCard(page).getByText(text).waitFor();
    const moved = (await top()) - before;
    assert(Math.abs(moved) <= 1, `"${text}" moved the plates by ${moved} px`);
  }
  const decide = (id, decision) =>
    site.api("POST", `${path}/reviews`, { hold_ids: [id], decision, reason: "No photo" });

  await staysThrough(() => claim(PLATES[1], as), "Yours, pending review");
  await staysThrough(() => decide(1, "reject"), "No photo");
  await staysThrough(() => claim(PLATES[2], as), "Yours, pending review");
  await staysThrough(() => decide(2, "approve"), "Held for you");
  // At the top of the page, it cannot scroll back to make up for a smaller card.
  await page.setViewportSize({ width: 360, height: 1100 });
  await page.evaluate(() => scrollTo(0, 0));
  await staysThrough(
    () => site.api("POST", `${path}/holds/2/deposit`, { reference: "1" }),
    "It is yours",
  );
  const history = await page.locator("details", { hasText: "Your history" }).boundingBox();
  assert(history.height < 100, `the closed history is ${history.height} px tall`);
});

test("a loser is told, and takes an offered plate with the same proof of work", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  await claim(PLATES[0]);
  await site.api("PATCH", path, { captcha: "pow" });
  const claims = [];
  const before = (page) =>
    page.on("request", (request) => request.url().endsWith("/claims") && claims.push(request));
  const page = await site.open(t, path, { size: "phone", insecure: true, before });
  assert.equal(await page.evaluate(() => isSecureContext), false);

  await page.getByLabel("Type the plate you want").fill(PLATES[0]);
  await button(page, "Claim").tap();
  const offers = page.getByRole("dialog", { name: `Someone else got ${PLATES[0]}` });
  await offers.getByText("These are still free").waitFor();
  await inspect(page, "loser");
  await offers
    .getByRole("button", { name: /^Claim/ })
    .first()
    .tap();
  await heading(page, "Held for you").waitFor();

  const [lost, won] = claims;
  assert.equal(won.postDataJSON().captcha, lost.postDataJSON().captcha);
  const keys = claims.map((request) => request.headers()["idempotency-key"]);
  assert(keys.every(Boolean) && keys[0] !== keys[1], `keys: ${keys}`);
  await assertLight(page);
  await page.reload();
  await heading(page, "Held for you").waitFor();
});

test("an input method's Enter claims nothing, and news disturbs no typing", async (t) => {
  const { path, claim } = await openRush(site, ["粤B·73920", ...PLATES], { confirm: "holder" });
  const page = await site.open(t, path);
  await untilLive(page);
  const claims = [];
  page.on("request", (request) => request.url().endsWith("/claims") && claims.push(request));
  const input = page.getByLabel("Type the plate you want");
  await input.focus();
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", {
    text: "yue",
    selectionStart: 3,
    selectionEnd: 3,
  });
  await page.keyboard.press("Enter");

  await claim(PLATES[0]);
  await site.api("PATCH", path, { title: "Renamed" });
  await button(page, `Held ${PLATES[0]}`).waitFor();
  await heading(page, "Renamed").waitFor();
  assert.equal(await input.inputValue(), "yue");
  assert(await input.evaluate((element) => element === document.activeElement));
  assert.equal(claims.length, 0);

  await keyboard.send("Input.insertText", { text: "粤" });
  await page.keyboard.press("Enter");
  await page.getByText("There is no such plate in this rush").waitFor();
  await page.keyboard.type("ｂ 73920");
  await page.keyboard.press("Enter");
  await statusCard(page).getByText("粤B·73920").waitFor();
  assert(await statusCard(page).evaluate((element) => element === document.activeElement));
  await button(page, "Confirm").click();
  await agree(page, "Confirm");
  await heading(page, "It is yours").waitFor();
});

/** How far a countdown is from the truth, in seconds, given that it rounds up. */
async function drift(timer, deadline) {
  const asked = Date.now();
  const [minutes, seconds] = (await timer.textContent()).split(":").map(Number);
  const shown = minutes * 60 + seconds;
  const [most, least] = [asked, Date.now()].map((at) => (Date.parse(deadline) - at) / 1000);
  return Math.max(least - shown, shown - most, 0);
}

for (const [name, skew] of [
  ["fast", TEN_MINUTES],
  ["slow", -TEN_MINUTES],
]) {
  test(`countdowns follow the server when the browser's clock is ten minutes ${name}`, async (t) => {
    const opens_at = new Date(Date.now() + TEN_MINUTES / 2).toISOString();
    const { path } = await openRush(site, PLATES, { opens_at });
    const before = (page) => page.clock.setSystemTime(Date.now() + skew);
    const page = await site.open(t, path, { before });
    assert(Math.abs((await page.evaluate(() => Date.now())) - Date.now()) > TEN_MINUTES / 2);
    await eventually(async () => assert((await drift(page.getByRole("timer"), opens_at)) <= 1));
    const claim = button(page, `Claim ${PLATES[0]}`);
    assert(await claim.isDisabled());
    const place = await claim.boundingBox();

    await site.api("PATCH", path, { opens_at: new Date(Date.now() + 1000).toISOString() });
    await eventually(async () => assert(await claim.isEnabled()));
    assert.deepEqual(await claim.boundingBox(), place);
    await claim.click();
    const timer = statusCard(page).getByRole("timer");
    await timer.waitFor();
    const [{ expires_at }] = (await site.api("GET", `${path}/holds`)).holds;
    await eventually(async () => assert((await drift(timer, expires_at)) <= 1));
  });
}

test("a waiter's place moves, and a freed plate comes to them", async (t) => {
  const { path, claim } = await openRush(site, ["18600001234"]);
  const hold = await claim("18600001234");
  const ahead = await site.guest();
  await site.api("POST", `${path}/draws`, {}, ahead);
  const page = await site.open(t, path, { size: "phone" });
  const place = (number) => statusCard(page).getByText(String(number), { exact: true });

  await button(page, "Join the waiting list").tap();
  await place(2).waitFor();
  await inspect(page, "waiting");
  await button(page, "Leave the list").click();
  await press(page, "Join the waiting list");
  await place(2).waitFor();
  await site.api("DELETE", `${path}/draws`, undefined, ahead);
  await place(1).waitFor();
  await page.reload();
  await place(1).waitFor();

  await site.api("DELETE", `${path}/holds/${hold.hold_id}`);
  await heading(page, "Held for you").waitFor();
  await site.api("POST", `${path}/draws`, {}, ahead);
  await button(page, "Give it up").tap();
  await agree(page, "Give it up");
  await statusCard(page).getByText("You gave up 18600001234.").waitFor();
  await button(page, "Join the waiting list").tap();
  await place(1).waitFor();
  await site.api("POST", `${path}/close`);
  await statusCard(page).getByText("Your wait has ended without a plate.").waitFor();
  await heading(page, "No more plates are given out").waitFor();
});

test("a picture's digits are asked for, and a wrong answer leaves the plate free", async (t) => {
  const { path } = await openRush(site, PLATES, { captcha: "image" });
  const page = await site.open(t, path);
  await button(page, `Claim ${PLATES[0]}`).click();
  await page.getByLabel("Type the digits in the picture").fill("0");
  await button(page, "Confirm").click();
  await page.getByRole("dialog").locator("[aria-invalid=true]").waitFor();
  assert.equal((await site.api("GET", path)).counts.free, PLATES.length);
  await assertLight(page);
});

test("every kind of label fits on a phone, and an expiry is told in Chinese", async (t) => {
  const vehicles = ["京WMWMWM", "粤BAA1234", "粤B·73920", "京A888", "HN08 OGD"];
  const labels = [...vehicles, "13912345790", "18688886666", "Row 1-12", "3排12座", "VIP 8"];
  const { path } = await openRush(site, labels, { hold_seconds: 1 });
  const page = await site.open(t, path, { size: "phone", locale: "zh-CN" });
  await untilPlates(page, labels);
  const misfits = await page.locator(".rush-plate b").evaluateAll((faces) =>
    faces
      .filter((face) => {
        const place = face.parentElement.getBoundingClientRect();
        const margin = place.right - face.lastChild.getBoundingClientRect().right;
        return margin < place.width * 0.05 || face.clientHeight > 50;
      })
      .map((face) => face.textContent),
  );
  assert.deepEqual(misfits, []);
  await button(page, "按顺序分我一个").tap();
  await page.getByRole("region", { name: "我的号牌" }).getByText("已超过时限").waitFor();
  await inspect(page, "expired-zh");
});

test("search and filters narrow the list, and outlast a reload", async (t) => {
  const plates = ["京A12345", "京A12377", "京A77123", "京A88123", "沪B90210"];
  const { path, claim } = await openRush(site, plates);
  await claim("京A77123");
  const page = await site.open(t, path, { size: "phone" });
  await page.getByLabel("Search").fill("１２３");
  await untilPlates(page, plates.slice(0, 4));
  await button(page, "Filters").tap();
  await page.getByLabel("Without").fill("4");
  await untilPlates(page, plates.slice(1, 4));
  await page.getByLabel("Ends with").fill("23");
  await untilPlates(page, plates.slice(2, 4));
  await page.getByLabel("State").selectOption("Free");
  await untilPlates(page, ["京A88123"]);
  await page.reload();
  await untilPlates(page, ["京A88123"]);
  await page.getByLabel("Tier").selectOption("Normal");
  await button(page, "Clear the search").tap();
  await untilPlates(page, plates);
});

test("people start on different pages, and keep theirs", async (t) => {
  const { path, claim } = await openRush(site, somePlates(5000));
  const page = await site.open(t, path);
  const firstPage = async (tab) => {
    await eventually(async () => assert.equal((await shownPlates(tab)).length, 10));
    return shownPlates(tab);
  };
  const mine = await firstPage(page);
  await page.reload();
  await untilPlates(page, mine);
  const other = await page.context().newPage();
  await eventually(async () => {
    await other.goto(path);
    await other.evaluate(() => sessionStorage.clear());
    assert.notDeepEqual(await firstPage(other), mine);
  });

  const [sold] = await Promise.all([2, 3, 7].map((i) => claim(mine[i])));
  await site.api("POST", `${path}/holds/${sold.hold_id}/deposit`, { reference: "B-1" });
  await button(page, `Sold ${mine[2]}`).waitFor();
  await inspect(page, "desktop");
});

test("a rush for accounts leads a stranger through logging in and back", async (t) => {
  const { path } = await openRush(site, PLATES, { entry: "accounts" });
  const { username, password } = await site.user("ada");
  const page = await site.open(t, path);
  await button(page, `Claim ${PLATES[0]}`).click();
  await statusCard(page).getByRole("link", { name: "Log in" }).click();
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.keyboard.press("Enter");
  await button(page, "Deal me one").click();
  await heading(page, "Held for you").waitFor();
});

test("the board is live inside a page of another origin", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  const html = `<!doctype html><iframe src="${site.url}/embed${path}" width="900" height="720"></iframe>`;
  const page = await site.open(t, await servePage(t, html));
  const frame = page.frameLocator("iframe");
  const plate = frame.getByRole("listitem").filter({ hasText: PLATES[0] });
  await plate.getByText("Free").waitFor();
  await claim(PLATES[0]);
  await plate.getByText("Held").waitFor();
  assert.equal(await frame.getByRole("button", { name: /Claim/ }).count(), 0);

  await page.goto(`/embed${path}`);
  await untilPlates(page, PLATES);
  await assertLight(page);
  await inspect(page, "embed");
});

test("a rush says when it has sold out, and when nothing is left to settle", async (t) => {
  const { path, claim } = await openRush(site, PLATES.slice(0, 1));
  await claim(PLATES[0]);
  const page = await site.open(t, path, { size: "phone" });
  await page.getByText("None is free just now").waitFor();
  await site.api("POST", `${path}/holds/1/deposit`, { reference: "BANK-1" });
  await page.getByText("Sold out").waitFor();
  assert(await button(page, "Show other free ones").isDisabled());
  await inspect(page, "sold-out");
  await site.api("POST", `${path}/close`);
  await page.getByText("Thank you for taking part.").waitFor();
});

test("on a narrow phone, the button stands beside the field for a plate", async (t) => {
  const { path } = await openRush(site, PLATES);
  const page = await site.open(t, path, { size: "phone", viewport: { width: 320, height: 640 } });
  const input = await statusCard(page).getByRole("textbox").boundingBox();
  const claim = await button(page, "Claim").boundingBox();
  assert(input.x + input.width < claim.x, "they overlap");
  await inspect(page, "narrow");
});

test("an edit made while a page is still connecting reaches it", async (t) => {
  const { path } = await openRush(site, PLATES);
  let connect;
  const edited = new Promise((resolve) => {
    connect = resolve;
  });
  const before = async (page) => {
    await page.addInitScript("delete window.SharedWorker");
    await page.route("**/events?*", (route) => edited.then(() => route.continue()));
  };
  const page = await site.open(t, `${path}?transport=sse`, { before });
  await heading(page, "March plate release").waitFor();
  await site.api("PATCH", path, { title: "April plate release" });
  // Nor does it depend on reading the rush again.
  await page.route(`**/api/v1${path}`, (route) => route.fulfill({ status: 500 }));
  connect();
  await heading(page, "April plate release").waitFor();
});
