/** The console under double taps, lost answers, reloads and other clerks' changes. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { agree, button, csv, eventually, stopClock, untilLive, useSite } from "../harness/index.js";
import {
  heading,
  inspect,
  loseAnswers,
  openRush,
  row,
  somePlates,
  tapTwice,
  untilPlates,
} from "./rushes.js";

const site = useSite("--rate-limits", "off");
const operator = site.user("clerk", "operator");
const PLATES = somePlates(7);

async function openConsole(t, path, options) {
  const page = await site.open(t, `/console${path}`, { as: await operator, ...options });
  await untilLive(page);
  return page;
}

const ownCase = (page) => page.getByRole("region", { name: "Your case" });

test("a double tap pauses once, and a lost answer does not swallow the next pause", async (t) => {
  const { path } = await openRush(site, PLATES);
  const page = await openConsole(t, path);
  const state = async () => (await site.api("GET", path)).state;
  const mend = await loseAnswers(page, "**/pause");
  await button(page, "Pause").click();
  await page.getByText("The site cannot be reached").waitFor();
  await mend();
  await site.api("POST", `${path}/open`);

  await tapTwice(page, button(page, "Pause"), button(page, "Resume"));
  await page.locator("header [aria-busy]").waitFor({ state: "detached" });
  assert.equal(await state(), "paused");
});

test("a clerk keeps their case through a reload and a lost answer, and sees it go", async (t) => {
  const { path, claim } = await openRush(site, PLATES, { review: true });
  await claim(PLATES[0]);
  await claim(PLATES[1]);
  await site.api("POST", `${path}/reviews/next`);
  const page = await openConsole(t, `${path}/review`);
  const mend = await loseAnswers(page, "**/reviews/next");
  await button(page, "Take the next case").click();
  await ownCase(page).getByText(PLATES[1]).waitFor();
  await mend();
  await page.reload();
  await ownCase(page).getByText(PLATES[1]).waitFor();
  // A link to the present page draws it afresh, as a change of language does.
  await page.locator(".tabs").getByRole("link", { name: "Review" }).click();
  await ownCase(page).getByText(PLATES[1]).waitFor();
  assert.equal((await site.api("GET", `${path}/holds/2`)).reviewer, "clerk");

  await site.api("DELETE", `${path}/holds/2`);
  await ownCase(page).getByText("Your case has been decided, given up or put back.").waitFor();
  await button(page, "Take the next case").click();
  await ownCase(page).getByText("No case is waiting.").waitFor();
  await claim(PLATES[2]);
  await ownCase(page).getByText("Take the oldest case.").waitFor();
});

test("a cancelled rejection rejects nothing, and takes no other case", async (t) => {
  const { path, claim } = await openRush(site, PLATES, { review: true });
  await claim(PLATES[0]);
  await claim(PLATES[1]);
  const page = await openConsole(t, `${path}/review`);
  await button(page, "Take the next case").click();
  await button(page, "Reject…").click();
  await page.getByLabel("Reason").fill("No photo");
  await stopClock(page, 1000);
  await page.route("**/reviews", (route) => route.abort(), { times: 1 });
  await Promise.all([page.waitForEvent("requestfailed"), page.keyboard.press("Enter")]);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.clock.runFor(5000);
  await page.clock.resume();
  await ownCase(page).locator("button[aria-busy]").waitFor({ state: "detached" });
  const { holds } = await site.api("GET", `${path}/holds?state=review`);
  assert.deepEqual(
    holds.map(({ reviewer }) => reviewer),
    ["clerk", undefined],
  );
});

test("an import whose answer was lost is not made twice", async (t) => {
  const { path } = await openRush(site, PLATES);
  const page = await openConsole(t, `${path}/plates`);
  await page.getByLabel("Spreadsheet").setInputFiles(csv("plate", "AB12 CDE"));
  await button(page, "Import 1 row").waitFor();
  const mend = await loseAnswers(page, "**/import*");
  await button(page, "Import 1 row").click();
  await page.getByText("The site cannot be reached").waitFor();
  await mend();
  await button(page, "Import 1 row").click();
  await page.getByText("Imported 1 row.").waitFor();
});

test("every list comes by itself after a failure", async (t) => {
  const { path } = await openRush(site, PLATES);
  const lists = /\/(rushes|plates|batches|roster|holds|mine|refunds|history|audit|activity)(\?|$)/;
  let isDown = true;
  // With no live connection, no frame prompts a read.
  const before = (page) =>
    Promise.all([
      page.addInitScript("delete window.SharedWorker"),
      page.routeWebSocket(/./, () => {}),
      page.route("**/events?*", (route) => route.abort()),
      page.route(
        (url) => isDown && url.pathname.startsWith("/api/") && lists.test(url.pathname),
        (route) => route.fulfill({ status: 500 }),
      ),
    ]);
  const page = await site.open(t, "/console/rushes", { as: await operator, before });
  const tabs = ["", "/plates", "/roster", "/review", "/holds", "/deposits", "/history", "/audit"];
  for (const address of ["/rushes", ...tabs.map((tab) => path + tab)]) {
    isDown = true;
    await page.goto(`/console${address}`);
    await button(page, "Try again").first().waitFor();
    isDown = false;
    await button(page, "Try again").first().waitFor({ state: "detached" });
  }
});

test("open pages follow another clerk's changes", async (t) => {
  const { id } = await site.api("POST", "/rushes", { title: "Spring", time_zone: "UTC" });
  const path = `/rushes/${id}`;
  const page = await openConsole(t, path);
  await site.api("PATCH", path, { opens_at: "2099-03-01T10:00:00Z" });
  await page.getByText("It opens on 1 Mar 2099, 10:00").waitFor();
  await site.api("POST", `${path}/plates/import`, "plate\nAB12 CDE");
  await page.getByText("1 plate is ready.").waitFor();

  await site.api("POST", `${path}/open`);
  await page.getByText("Opens in").waitFor();
  await site.api("PATCH", path, { title: "Summer", opens_at: "2099-06-01T10:00:00Z" });
  await page.getByText("1 Jun 2099, 10:00").waitFor();
  await heading(page, "Summer").waitFor();
  await site.api("POST", `${path}/pause`);
  await page.getByText("It is due to open on 1 Jun 2099, 10:00").waitFor();

  await page.locator(".tabs").getByRole("link", { name: "Audit log" }).click();
  await row(page, "Paused the rush").waitFor();
  await site.api("POST", `${path}/close`);
  await row(page, "Closed the rush").waitFor();

  await page.goto("/console/rushes");
  await row(page, "Summer").getByText("Closed").waitFor();
  await page.mouse.move(0, 0);
  await site.api("POST", `${path}/open`);
  await row(page, "Summer").getByText("Scheduled").waitFor();
  await page.waitForLoadState("networkidle");
  await site.api("POST", "/rushes", { title: "Autumn" });
  await row(page, "Autumn").getByText("Draft").waitFor();
});

test("an open roster shows who has entered", async (t) => {
  const { path } = await openRush(site, PLATES, { entry: "roster" });
  await site.api("POST", `${path}/roster/import`, "id,code\nA-1,CODE-0001");
  const page = await openConsole(t, `${path}/roster`);
  await row(page, "Not yet").waitFor();
  await page.waitForLoadState("networkidle");
  await site.api(
    "POST",
    `${path}/entries`,
    { person: "A-1", code: "CODE-0001" },
    await site.guest(),
  );
  await row(page, "Entered").waitFor();
});

test("the settings follow another clerk's, but lose nothing that is typed", async (t) => {
  const { path } = await openRush(site, PLATES);
  const page = await openConsole(t, `${path}/settings`);
  const [title, payment] = [page.getByLabel("Title"), page.getByLabel("How to pay")];
  await site.api("PATCH", path, { title: "Theirs" });
  await eventually(async () => assert.equal(await title.inputValue(), "Theirs"));

  await payment.fill("Window 3");
  await site.api("PATCH", path, { title: "Theirs again" });
  await page.getByText("These settings have changed since you began.").waitFor();
  assert.equal(await payment.inputValue(), "Window 3");
  await button(page, "Save").click();
  await eventually(async () => assert.equal(await title.inputValue(), "Theirs again"));
  assert.equal((await site.api("GET", path)).payment_instructions, "Window 3");
});

test("news of changes covers no button, wherever a list is scrolled to", async (t) => {
  const plates = somePlates(12);
  const { path, claim } = await openRush(site, plates);
  for (const plate of plates.slice(1)) await claim(plate);
  const page = await openConsole(t, `${path}/holds`, { size: "phone" });
  await row(page, plates[8]).scrollIntoViewIfNeeded();
  /** For each of many places in the list, how many buttons a finger can reach at both ends. */
  const reachable = () =>
    page.evaluate(() =>
      Array.from({ length: 30 }, (_, step) => {
        scrollTo(0, 600 + step * 10);
        return [...document.querySelectorAll("td button")].filter((control) => {
          const { left, right, top, height } = control.getBoundingClientRect();
          const hit = (x) => document.elementFromPoint(x, top + height / 2) === control;
          return hit(left + 8) && hit(right - 8);
        }).length;
      }),
    );
  const before = await reachable();
  await claim(plates[0]);
  const news = button(page, "There are changes. Show them");
  await news.waitFor();
  assert.deepEqual(await reachable(), before);
  const { y } = await news.boundingBox();
  assert(y >= 0 && y < page.viewportSize().height, `it is out of sight, at ${y}`);
});

test("a long name stays on a phone's screen", async (t) => {
  const name = "W".repeat(32);
  const { path, claim } = await openRush(site, PLATES, { review: true, title: name });
  await claim(PLATES[0], await site.user(name));
  const page = await openConsole(t, `${path}/review`, { size: "phone" });
  async function assertFits(scope) {
    const link = scope.getByRole("link", { name });
    await link.waitFor();
    const { x, width } = await link.boundingBox();
    assert(x + width <= 344, `${page.url()}: it ends at ${x + width}`);
  }
  await button(page, "Take the next case").tap();
  await assertFits(ownCase(page));
  await assertFits(page.getByRole("table"));
  await inspect(page, "long-name-review");
  await page.getByRole("link", { name: "Holds", exact: true }).tap();
  await button(page, `Cancel… ${PLATES[0]}`).tap();
  const dialog = page.getByRole("dialog");
  assert.equal(await dialog.evaluate((it) => it.scrollWidth - it.clientWidth), 0);
  await agree(page, "Cancel");
  await assertFits(page.getByRole("table"));
});

test("a list's page number past the end becomes its last", async (t) => {
  const plates = somePlates(22);
  const { path } = await openRush(site, plates);
  const page = await openConsole(t, `${path}/plates?page=99999999`);
  await untilPlates(page, plates.slice(20));
  assert.equal(new URL(page.url()).search, "?page=2");
});
