import assert from "node:assert/strict";
import { test } from "node:test";
import { NAMES, newContest } from "../contest/contests.js";
import { untilShown } from "../feed/posts.js";
import { csv, useSite } from "../harness/index.js";
import { openRush, somePlates } from "../rush/rushes.js";

const site = useSite();
const PLATES = somePlates(3);
const MOST_TABS = 60;

/** Presses Tab until the focus is on a control, where it must be seen. Nothing else moves it. */
async function tabTo(page, role, name) {
  const dialog = page.getByRole("dialog");
  const scope = (await dialog.count()) ? dialog : page;
  const control = await scope.getByRole(role, { name, exact: true }).first().elementHandle();
  for (let tabs = 0; !(await control.evaluate((it) => it === document.activeElement)); tabs++) {
    assert(tabs < MOST_TABS, `Tab does not reach the ${role} "${name}"`);
    await page.keyboard.press("Tab");
  }
  const seen = await control.evaluate((it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    const uncovered = it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return { uncovered, outlined: getComputedStyle(it).outlineStyle !== "none" };
  });
  assert.deepEqual(seen, { uncovered: true, outlined: true }, `the focus on "${name}"`);
}

async function enter(page, role, name) {
  await tabTo(page, role, name);
  await page.keyboard.press("Enter");
}

async function type(page, name, text) {
  await tabTo(page, "textbox", name);
  await page.keyboard.type(text);
}

/** Presses a button, and then the one in its dialog. The focus must not fall out of the page. */
async function enterAndAgree(page, name, answer = name) {
  await enter(page, "button", name);
  await page.getByRole("dialog").waitFor();
  await enter(page, "button", answer);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.locator("main:focus-within").waitFor();
}

test("by keyboard, a member logs in and posts", async (t) => {
  const { username, password } = await site.user("ada");
  const page = await site.open(t, "/feed");
  await enter(page, "link", "Log in");
  await type(page, "Username", username);
  await type(page, "Password", `${password}\n`);
  await type(page, "New post", "No mouse here");
  await enter(page, "button", "Post");
  await untilShown(page, ["No mouse here"]);
});

test("by keyboard, a guest votes for a candidate far down the list", async (t) => {
  const names = Array.from({ length: 14 }, (_, i) => `Entrant ${i + 1}`);
  const contest = await newContest(site, { names });
  const page = await site.open(t, contest.path);
  for (const name of names) await tabTo(page, "button", `Vote for ${name}`);
  await page.keyboard.press("Space");
  await page.getByText("Your vote for Entrant 14 is counted.").waitFor();
  assert.equal(await page.locator(":focus").textContent(), "Voted");
  assert.equal(await contest.total(), 1);
});

test("by keyboard, a guest claims a plate and confirms it", async (t) => {
  const { path } = await openRush(site, PLATES, { confirm: "holder" });
  const page = await site.open(t, path);
  await enter(page, "button", `Claim ${PLATES[1]}`);
  // A frame may draw the card before the claim's answer moves the focus to it.
  await page.locator(".rush-status-card:focus").waitFor();
  await enterAndAgree(page, "Confirm");
  await page.getByRole("heading", { name: "It is yours" }).waitFor();
  assert.equal((await site.api("GET", path)).counts.sold, 1);
});

test("by keyboard, an operator makes a contest, fills it, runs it and closes it", async (t) => {
  const page = await site.open(t, "/console/contests", { as: await site.user("olu", "operator") });
  await enter(page, "link", "New contest");
  await type(page, "Title", "Keys only\n");
  // Playwright begins to catch choosers in the background, so it is asked well before the press.
  const chooser = page.waitForEvent("filechooser");
  await enter(page, "link", "Add candidates");
  await tabTo(page, "button", "Spreadsheet (CSV or XLSX)");
  await page.keyboard.press("Space");
  await (await chooser).setFiles(csv("name", NAMES));
  await enter(page, "button", "Import 5 rows");
  await enter(page, "link", "Continue setting up");
  await page.getByText("Get it ready").waitFor();
  await enterAndAgree(page, "Publish");
  await enter(page, "button", "Pause");
  await page.getByRole("button", { name: "Resume" }).waitFor();
  await enterAndAgree(page, "Close voting");
  const path = new URL(page.url()).pathname.replace("/console", "");
  const { state, candidates } = await site.api("GET", path);
  assert.deepEqual({ state, candidates }, { state: "closed", candidates: 5 });
});

test("by keyboard, a clerk approves a claim, records its deposit and closes the rush", async (t) => {
  const { path, claim } = await openRush(site, PLATES, { review: true });
  await claim(PLATES[0]);
  const as = await site.user("clerk", "operator");
  const page = await site.open(t, `/console${path}/review`, { as });
  await enter(page, "button", "Take the next case");
  await Promise.all([
    page.waitForResponse("**/reviews"),
    enter(page, "button", "Approve and take the next"),
  ]);
  await enter(page, "link", "Holds");
  await enter(page, "button", `Deposit… ${PLATES[0]}`);
  await type(page, "Payment reference", "BANK-1\n");
  await page.getByRole("cell", { name: "Sold BANK-1" }).waitFor();
  await enterAndAgree(page, "Close the rush");
  const { state, counts } = await site.api("GET", path);
  assert.deepEqual([state, counts.sold], ["closed", 1]);
});
