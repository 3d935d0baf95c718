import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agree,
  button,
  csv,
  eventually,
  holdAnswers,
  press,
  serve,
  submit,
  untilLive,
  useSite,
} from "../harness/index.js";
import {
  heading,
  inspect,
  openRush,
  row,
  somePlates,
  statusCard,
  tapTwice,
  untilPlates,
} from "./rushes.js";

const site = useSite("--rate-limits", "off");
const operator = site.user("clerk", "operator");
const PLATES = somePlates(7);

const openConsole = async (t, path, options) =>
  site.open(t, `/console${path}`, { as: await operator, ...options });

test("an opening in Shanghai survives being saved again and again in New York", async (t) => {
  const timezoneId = "America/New_York";
  const page = await openConsole(t, "/rushes/new", { timezoneId });
  await page.getByLabel("Title").fill("Shanghai");
  await page.getByLabel("Time zone").selectOption("Asia/Shanghai");
  await page.getByLabel("Opens").fill("2099-03-01T10:00");
  await button(page, "Create the draft").click();
  await page.getByText("It opens on 1 Mar 2099, 10:00 GMT+8.").waitFor();
  const path = new URL(page.url()).pathname.replace("/console", "");

  await page.getByRole("link", { name: "Change settings" }).click();
  for (const title of ["First", "Second", "Third"]) {
    await page.getByLabel("Title").fill(title);
    await press(page, "Save");
    await page.getByRole("heading", { name: title }).waitFor();
    assert.equal(await page.getByLabel("Opens").inputValue(), "2099-03-01T10:00");
  }
  const { opens_at } = await site.api("GET", path);
  assert.equal(Date.parse(opens_at), Date.parse("2099-03-01T02:00:00Z"));
  await page.getByRole("link", { name: "See the public page" }).click();
  await button(page, "Close the rush").waitFor({ state: "detached" });
  await site.api("POST", `${path}/open`);
  await page.getByText("1 Mar 2099, 10:00 GMT+8").waitFor();
});

test("plates join a running rush, at once or as a batch that can be withdrawn", async (t) => {
  const { path } = await openRush(site, PLATES, { time_zone: "Asia/Shanghai" });
  const [clerk, crowd] = await Promise.all([openConsole(t, `${path}/plates`), site.open(t, path)]);
  await untilPlates(crowd, PLATES);
  const download = clerk.waitForEvent("download");
  await clerk.getByRole("link", { name: "Download an example file" }).click();
  await clerk.getByLabel("Spreadsheet").setInputFiles(await (await download).path());
  await button(clerk, "Import 3 rows").click();
  await untilPlates(crowd, [...PLATES, "AB12 CDE", "AB34 FGH", "AB88 VIP"]);

  await clerk.getByText("Imported 3 rows.").waitFor();
  await clerk.getByLabel("Hold them back until").pressSequentially("03");
  await clerk.getByLabel("Spreadsheet").setInputFiles(csv("plate", "沪A00002", "沪A00003"));
  await clerk.getByText("Finish the date and time above").waitFor();
  await clerk.getByLabel("Hold them back until").fill("2099-03-01T14:00");
  await button(clerk, "Try again").click();
  await button(clerk, "Import 2 rows").click();
  await row(clerk, "1 Mar 2099, 14:00 GMT+8").getByText("2 plates").waitFor();
  await crowd.getByText("More plates: 1 Mar 2099, 14:00 GMT+8").waitFor();
  await inspect(clerk, "plates");
  await button(clerk, "Withdraw").click();
  await agree(clerk, "Withdraw");
  await crowd.getByText("First come, first served.").waitFor();
  assert.deepEqual((await site.api("GET", `${path}/batches`)).batches, []);
});

test("a holder learns how to pay, as soon as the office says", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  const holder = await site.guest();
  await claim(PLATES[0], holder);
  const phone = await site.open(t, path, { as: holder, size: "phone" });
  await heading(phone, "Held for you").waitFor();
  await untilLive(phone);

  const clerk = await openConsole(t, `${path}/settings`);
  await clerk
    .getByLabel("How to pay")
    .fill("<b>¥500</b> at window 3,\nor at https://pay.example/plates.");
  await button(clerk, "Save").click();
  await statusCard(phone).getByText("<b>¥500</b> at window 3").waitFor();
  assert.equal(
    await statusCard(phone).getByRole("link").getAttribute("href"),
    "https://pay.example/plates",
  );
  await inspect(phone, "how-to-pay");

  await site.api("POST", `${path}/holds/1/deposit`, { reference: `BANK${path}` });
  await heading(phone, "It is yours").waitFor();
  assert.equal(await phone.getByText("window 3").count(), 0);
});

test("a list follows the rush, but holds still under the pointer", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  const page = await openConsole(t, `${path}/holds`);
  await untilLive(page);
  await claim(PLATES[0]);
  await row(page, PLATES[0]).hover();
  await claim(PLATES[1]);
  await button(page, "There are changes. Show them").waitFor();
  assert.equal(await row(page, PLATES[1]).count(), 0);
  await page.mouse.move(0, 0);
  await row(page, PLATES[1]).waitFor();
});

test("a list whose reads overlap ends with the newest rows", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  const page = await openConsole(t, `${path}/holds`);
  await page.locator(".event-list .card").waitFor();
  const answers = await holdAnswers(page, "**/holds?*", ({ total }) => total > 0);
  await claim(PLATES[0]);
  await answers.untilHeld(1);
  await claim(PLATES[1]);
  await button(page, "Search").click();
  await answers.untilHeld(2);
  await answers.release();
  await row(page, PLATES[1]).waitFor();
});

test("a stalled answer neither holds a list up nor sets it back", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  const page = await openConsole(t, `${path}/holds`);
  await page.locator(".event-list .card").waitFor();
  // Only one stalls: a list waits once two are under way.
  let stalled = 0;
  const answers = await holdAnswers(page, "**/holds?*", ({ total }) => total === 1 && !stalled++);
  await claim(PLATES[0]);
  await answers.untilHeld(1);
  await claim(PLATES[1]);
  await row(page, PLATES[1]).waitFor();
  await answers.release();
  assert.equal(await row(page, PLATES[1]).count(), 1);
});

test("a list takes a second search while the first is slow, and recovers with its focus", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  const page = await openConsole(t, `${path}/plates`);
  const slow = await holdAnswers(page, /plates\?(?!.*state=).*tier=/, () => true);
  await page.getByLabel("Tier", { exact: true }).selectOption("normal");
  await slow.untilHeld(1);
  const held = /plates\?.*state=held/;
  await page.route(held, (route) => route.fulfill({ status: 500 }));
  await page.getByLabel("State", { exact: true }).selectOption("held");
  await button(page, "Try again").focus();
  await slow.release();
  await page.unroute(held);
  await claim(PLATES[3]);
  await untilPlates(page, [PLATES[3]]);
  assert.equal(await page.locator(".event-list :focus").count(), 1);
});

test("on a touch screen, a list in sight holds still until it is asked", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  await claim(PLATES[0]);
  const page = await openConsole(t, `${path}/holds`, { size: "phone" });
  await row(page, PLATES[0]).scrollIntoViewIfNeeded();
  await claim(PLATES[1]);
  await button(page, "There are changes. Show them").waitFor();
  assert.equal(await row(page, PLATES[1]).count(), 0);
  await inspect(page, "holds-behind");
  await button(page, "There are changes. Show them").tap();
  await row(page, PLATES[1]).waitFor();
});

test("on a phone, a clerk is warned of a refund, and sees the outcome", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  await claim(PLATES[0]);
  await site.api("POST", `${path}/holds/1/deposit`, { reference: `BANK${path}` });
  const page = await openConsole(t, `${path}/deposits`, { size: "phone" });
  await submit(page, { "Hold number": "1", "Payment reference": "BANK-2" });
  await page.getByText("This plate is already paid for.").waitFor();
  await agree(page, "Record the deposit");
  const { y, height } = await page.getByText("This deposit cannot buy").boundingBox();
  assert(y >= 0 && y + height <= page.viewportSize().height, `the outcome is at ${y}`);
});

test("a row that is out of date still says what its deposit would do", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  await claim(PLATES[0]);
  await claim(PLATES[1]);
  const page = await openConsole(t, `${path}/holds`, { size: "phone" });
  await row(page, PLATES[0]).scrollIntoViewIfNeeded();
  await site.api("POST", `${path}/holds/1/deposit`, { reference: `BANK${path}` });
  await site.api("POST", `${path}/holds/2/cancel`, { reason: "Wrong ID" });
  for (const [plate, warning] of [
    [PLATES[0], "This plate is already paid for."],
    [PLATES[1], "The office refused this hold."],
  ]) {
    await button(page, `Deposit… ${plate}`).press("Enter");
    await page.getByRole("dialog").getByText(warning).waitFor();
    await page.keyboard.press("Escape");
  }
});

test("back returns to the clerk's place in a list", async (t) => {
  const { path } = await openRush(site, somePlates(20));
  const page = await openConsole(t, `${path}/plates`, { size: "phone" });
  const last = page.locator(".rush-plates a").last();
  await last.scrollIntoViewIfNeeded();
  const place = await page.evaluate("scrollY");
  await last.click();
  await heading(page, "History").waitFor();
  await page.goBack();
  await eventually(async () => assert.equal(await page.evaluate("scrollY"), place));
});

test("on a phone, no list hides its columns or its buttons to the side", async (t) => {
  const { path, claim } = await openRush(site, PLATES, { review: true });
  await claim(PLATES[0], await site.user("a_rather_long_username"));
  await claim(PLATES[1]);
  await site.api("POST", `${path}/reviews`, { hold_ids: [1], decision: "approve" });
  for (const reference of ["BANK-1", "20300501220014000000000000000002"]) {
    await site.api("POST", `${path}/holds/1/deposit`, { reference });
  }
  const page = await openConsole(t, "/rushes", { size: "phone" });
  for (const list of ["", "review", "deposits", "history", "audit", "holds"]) {
    if (list) await page.goto(`/console${path}/${list}`);
    const hidden = await page.locator(".table").evaluate((it) => it.scrollWidth - it.clientWidth);
    assert.equal(hidden, 0, list);
  }
  await inspect(page, "holds-phone");
});

test("cancelling a hold spares the sale that it has become meanwhile", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  await claim(PLATES[0]);
  const page = await openConsole(t, `${path}/holds`);
  await button(page, `Cancel… ${PLATES[0]}`).click();
  await site.api("POST", `${path}/holds/1/deposit`, { reference: `BANK${path}` });
  await button(page, "Cancel the hold").click();
  await page.getByText("This hold has just become a sale").waitFor();
  assert.equal((await site.api("GET", `${path}/holds/1`)).state, "sold");
});

test("an extension brings back a hold that expired in an outage", async (t) => {
  const { path, claim } = await openRush(site, PLATES, { hold_seconds: 1 });
  await claim(PLATES[0]);
  const page = await openConsole(t, `${path}/holds`);
  await row(page, PLATES[0]).getByText("Expired").waitFor();
  await button(page, "Extend all holds").click();
  await page.getByLabel("Also bring back holds").check();
  await inspect(page, "extend");
  await agree(page, "Extend");
  await row(page, PLATES[0]).getByRole("timer").waitFor();
});

test("a double click decides one case, and leaving the page puts the next back", async (t) => {
  const { path, claim } = await openRush(site, PLATES, { review: true });
  await claim(PLATES[0]);
  await claim(PLATES[1]);
  const page = await openConsole(t, `${path}/review`, { size: "phone", locale: "zh-CN" });
  const reviewer = async () => (await site.api("GET", `${path}/holds/2`)).reviewer;
  await button(page, "领取下一件").tap();
  const next = page.getByRole("region", { name: "当前审核件" }).getByText(PLATES[1]);
  await tapTwice(page, button(page, "通过并领取下一件"), next);
  assert.equal(await reviewer(), "clerk");
  await inspect(page, "review-phone-zh");
  await page.getByRole("link", { name: "抢号", exact: true }).tap();
  await eventually(async () => assert(!(await reviewer())));
  assert.equal((await site.api("GET", `${path}/holds/2`)).state, "review");
  await page.getByRole("table").waitFor();
  await inspect(page, "list-phone-zh");
});

test("a failing webhook shows, and recovers", async (t) => {
  let status = 500;
  const url = await serve(t, (_, answer) => answer.writeHead(status).end());
  const { path, claim } = await openRush(site, PLATES);
  const page = await openConsole(t, `${path}/webhook`);
  await page.getByLabel("Address").fill(`${url}hooks`);
  await button(page, "Save").click();
  await page.getByText("No delivery is failing.").waitFor();

  await page.locator(".tabs").getByRole("link", { name: "Dashboard" }).click();
  await claim(PLATES[0]);
  await page.getByRole("link", { name: "See why" }).click();
  await page.getByText("Event 1 has failed").waitFor();
  await inspect(page, "webhook");
  await button(page, "Skip this event").click();
  await agree(page, "Skip this event");
  await page.getByText("No delivery is failing.").waitFor();

  status = 204;
  await claim(PLATES[1]);
  await eventually(async () => {
    await button(page, "Refresh").click();
    assert(await page.locator(".console-facts time").isVisible());
  });
});

test("a webhook's backlog is read again when asked, and not by the clock", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  const url = await serve(t, (_, answer) => answer.writeHead(500).end());
  await site.api("PUT", `${path}/webhook`, { url });
  await claim(PLATES[0]);
  // With no live connection, only a timer could read it.
  const before = (page) =>
    Promise.all([
      page.clock.install(),
      page.addInitScript("delete window.SharedWorker"),
      page.routeWebSocket(/./, () => {}),
      page.route("**/events?*", (route) => route.abort()),
    ]);
  const page = await openConsole(t, `${path}/webhook`, { before });
  await button(page, "Refresh").waitFor();
  let reads = 0;
  page.on("request", (request) => request.url().endsWith("/webhook") && reads++);
  await page.clock.runFor(10_000);
  await Promise.all([page.waitForResponse("**/webhook"), button(page, "Refresh").click()]);
  assert.equal(reads, 1);
});

test("a late answer does not bring back a webhook's old secret", async (t) => {
  const { path } = await openRush(site, PLATES);
  const url = await serve(t, (_, answer) => answer.writeHead(204).end());
  const old = await site.api("PUT", `${path}/webhook`, { url });
  const page = await openConsole(t, `${path}/webhook`);
  await page.locator("details summary").click();
  const stale = await holdAnswers(page, "**/api/**/webhook", ({ secret }) => secret === old.secret);
  await button(page, "Refresh").click();
  await stale.untilHeld(1);
  // A later read would put it right, so none is answered.
  await page.route("**/webhook", (route) => route.request().method() === "GET" || route.fallback());
  await button(page, "Replace the secret").click();
  await agree(page, "Replace the secret");
  await stale.release();
  const { secret } = await site.api("GET", `${path}/webhook`);
  assert.equal(await page.locator("details code").textContent(), secret);
});
