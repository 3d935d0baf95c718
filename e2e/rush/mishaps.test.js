/** The crowd's page under double taps, lost answers and outages, and on a shared phone. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  eventually,
  readSingly,
  stopClock,
  submit,
  untilLive,
  useSite,
} from "../harness/index.js";
import {
  heading,
  inspect,
  loseAnswers,
  openRush,
  somePlates,
  statusCard,
  tapAt,
  tapTwice,
  untilPlates,
} from "./rushes.js";

const site = useSite("--rate-limits", "off");
const PLATES = somePlates(7);
const FAR_OFF = { opens_at: "2099-03-01T10:00:00Z", time_zone: "UTC" };

const toast = (page, text) => page.locator(".toast").getByText(text);
const offered = (page) => page.getByRole("dialog").getByRole("button", { name: /^Claim/ });

async function lose(page, plate) {
  await submit(page, { "Type the plate you want": plate });
  await page.getByRole("dialog", { name: `Someone else got ${plate}` }).waitFor();
}

test("a double tap on a claim gives nothing up", async (t) => {
  const { path } = await openRush(site, PLATES);
  const page = await site.open(t, path, { size: "phone" });
  // Wherever the card puts its button, it is under the finger.
  await page.evaluate(() => {
    const sheet = document.styleSheets[0];
    sheet.insertRule(
      ".rush-status-card .danger { position: fixed; inset: 0 }",
      sheet.cssRules.length,
    );
  });
  await tapTwice(page, button(page, "Deal me one"), heading(page, "Held for you"));
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a claim whose answer was lost is not mistaken for the next", async (t) => {
  const { path } = await openRush(site, PLATES);
  const page = await site.open(t, path);
  await untilLive(page);
  const mend = await loseAnswers(page, "**/claims");
  await button(page, `Claim ${PLATES[0]}`).click();
  await heading(page, "Held for you").waitFor();
  await page.locator("button[aria-busy=true]").waitFor({ state: "detached" });
  await mend();
  await site.api("POST", `${path}/holds/1/cancel`, {});
  await button(page, `Claim ${PLATES[0]}`).click();
  await heading(page, "Held for you").waitFor();
  assert.equal((await site.api("GET", `${path}/holds/2`)).state, "held");
});

test("closing the offers stops a claim that has not gone out", async (t) => {
  const { path, claim } = await openRush(site, PLATES);
  await claim(PLATES[0]);
  const page = await site.open(t, path);
  await lose(page, PLATES[0]);
  await offered(page).first().waitFor();
  await stopClock(page, 1000);
  await page.context().setOffline(true);
  await Promise.all([page.waitForEvent("requestfailed"), offered(page).first().press("Enter")]);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  const sent = [];
  page.on("request", (request) => request.method() === "POST" && sent.push(request.url()));
  await page.context().setOffline(false);
  await page.clock.runFor(5000);
  await page.clock.resume();
  // A retry would go out before this.
  await Promise.all([page.waitForRequest("**/draws"), button(page, "Deal me one").click()]);
  assert.deepEqual(sent, [`${site.url}/api/v1${path}/draws`]);
});

test("the plates and the offers come by themselves after a failure, and spent offers are replaced", async (t) => {
  const plates = somePlates(10);
  const { path, claim } = await openRush(site, plates);
  await claim(plates[0]);
  let isDown = true;
  const before = async (page) => {
    await readSingly(page);
    await page.route("**/plates?*", (route) =>
      isDown ? route.fulfill({ status: 500 }) : route.continue(),
    );
  };
  const page = await site.open(t, path, { before });
  await lose(page, plates[0]);
  await button(page.getByRole("dialog"), "Try again").waitFor();
  isDown = false;
  await untilPlates(page, plates);
  await offered(page).first().waitFor();

  for (const plate of await page.locator("dialog .rush-plate").allTextContents())
    await claim(plate);
  await eventually(async () => {
    const { plates: free } = await site.api("GET", `${path}/plates?state=free`);
    const shown = await page.locator("dialog .rush-plate").allTextContents();
    assert(free.some(({ plate }) => shown.includes(plate)));
  });
});

test("on a shared phone, the next person finds nothing of the last", async (t) => {
  const name = "W".repeat(32);
  const { path } = await openRush(site, PLATES.slice(0, 1), { entry: "roster" });
  const roster = ["id,name,code", `1,${name},CODE-0001`, "2,,CODE-0002", "3,,CODE-0003"];
  await site.api("POST", `${path}/roster/import`, roster.join("\n"));
  const page = await site.open(t, path, { size: "phone" });
  const typed = page.getByLabel("Type the plate you want");
  async function handTo(id) {
    if (id > 1) await button(page, "Sign out of this rush").tap();
    await submit(page, { "Your ID": `${id}`, "Access code": `CODE-000${id}` });
    await typed.waitFor();
    assert.equal(await typed.inputValue(), "");
    assert.doesNotMatch(await statusCard(page).innerText(), /Your wait|no such plate|京/);
  }

  await handTo(1);
  await submit(page, { "Type the plate you want": PLATES[0] });
  await heading(page, "Held for you").waitFor();
  const [card, text] = [statusCard(page), page.getByText(`Entered as ${name}`)];
  const overflows = (element) => element.scrollWidth > element.clientWidth;
  assert.deepEqual(
    [await card.evaluate(overflows), await text.evaluate(overflows)],
    [false, false],
  );
  const clock = page.locator(".rush-clock");
  await clock.getByText("None is free just now").waitFor();
  assert(
    await clock.evaluate((it) => it.scrollHeight - it.clientHeight < 8),
    "it covers the counts",
  );
  await inspect(page, "long-name");
  await handTo(2);
  await submit(page, { "Type the plate you want": "X1" });
  await page.getByText("There is no such plate").waitFor();
  await button(page, "Join the waiting list").tap();
  await heading(page, "You are on the waiting list").waitFor();
  await handTo(3);
});

test("a grey button says why, and a pause does not hide the opening time", async (t) => {
  const { path, claim } = await openRush(site, PLATES.slice(0, 2), FAR_OFF);
  const as = await site.guest();
  const page = await site.open(t, path, { as, size: "phone" });
  async function explains(name, reason) {
    await tapAt(page, button(page, name));
    await toast(page, reason).waitFor();
  }
  await explains("Claim", "You can claim from 1 Mar 2099, 10:00");
  await site.api("POST", `${path}/pause`);
  await page.getByText("Due to open 1 Mar 2099, 10:00").waitFor();
  await explains("Deal me one", "The organisers have paused the rush.");
  await inspect(page, "paused-early");

  await site.api("PATCH", path, { opens_at: null });
  await site.api("POST", `${path}/open`);
  await claim(PLATES[0], as);
  await heading(page, "Held for you").waitFor();
  await explains(`Claim ${PLATES[1]}`, "You already have a plate.");
  await claim(PLATES[1]);
  await explains(`Held ${PLATES[1]}`, "Someone else is holding this plate.");
  await explains("Show other free ones", "No plate is free at the moment.");
});

test("a page number past the end shows the last page", async (t) => {
  const plates = somePlates(12);
  const { path } = await openRush(site, plates);
  const page = await site.open(t, `${path}?page=99999999`);
  await untilPlates(page, plates.slice(10));
  assert.equal(new URL(page.url()).search, "?page=2");
});

test("a link that was opened before publishing comes alive", async (t) => {
  const { id } = await site.api("POST", "/rushes", { title: "Early", entry: "guests" });
  const page = await site.open(t, `/rushes/${id}`);
  await heading(page, "Nothing here").waitFor();
  await site.api("POST", `/rushes/${id}/open`);
  await heading(page, "Early").waitFor();
});
