import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  eventually,
  press,
  screenshot,
  submit,
  untilAt,
  useSite,
} from "../harness/index.js";

const site = useSite();

const row = (page, name) => page.getByRole("listitem").filter({ hasText: name });
const buttonsOf = (page, name) => row(page, name).getByRole("button").allTextContents();
const account = async (name) => (await site.api("GET", `/accounts?q=${name}`)).users[0];

test("an admin makes an account, changes its role and hands out a reset link", async (t) => {
  const page = await site.open(t, "/console/people", { as: await site.user("grace", "admin") });
  const dialog = page.getByRole("dialog");
  await press(row(page, "grace"), "Change role");
  await dialog.getByLabel("Role").selectOption("member");
  await press(dialog, "Save");
  await dialog.getByText("The site needs an admin.").waitFor();
  await page.keyboard.press("Escape");

  await press(page, "New account");
  await dialog.getByLabel("Role").selectOption("operator");
  await screenshot(page, "people-new");
  await submit(page, { Username: "<b>otto</b>", Password: "a long walk home" });
  await row(page, "<b>otto</b>").getByText("Operator").waitFor();
  await press(row(page, "otto"), "Change role");
  await dialog.getByLabel("Role").selectOption("member");
  await press(dialog, "Save");
  await row(page, "otto").getByText("Operator").waitFor({ state: "detached" });
  assert.equal((await account("otto")).role, "member");

  await press(row(page, "otto"), "Reset link");
  const token = new URL(await dialog.locator("code").textContent()).hash.slice(1);
  const { user } = await site.api("POST", "/password/reset", { token, password: "12345678" }, null);
  assert.equal(user.username, "<b>otto</b>");
  await page.goto("/console/people");
  await row(page, "otto").waitFor();
  await assertAccessible(page);
  await screenshot(page, "people");
  await page.setViewportSize({ width: 360, height: 740 });
  await screenshot(page, "people-phone");
});

test("an operator pages, searches, and may only suspend and restore members", async (t) => {
  const olga = await site.user("olga", "operator");
  await Promise.all(Array.from({ length: 26 }, (_, n) => site.user(`member${10 + n}`)));
  const page = await site.open(t, "/console/people?q=member", { as: olga, size: "phone" });
  await page.getByText("26 accounts").waitFor();
  await press(page, "Next");
  await untilAt(page, "/console/people?q=member&page=2");
  await page.reload();
  await row(page, "member35").waitFor();
  assert.deepEqual(await buttonsOf(page, "member35"), ["Suspend"]);
  assert.equal(await page.getByRole("button", { name: "New account" }).count(), 0);

  await press(page, "Suspend");
  await submit(page, { Reason: "Spam" });
  await page.locator(":focus", { hasText: "Restore" }).waitFor();
  assert.equal((await account("member35")).suspended, true);
  await page.getByLabel("State").selectOption("true");
  await page.getByText("1 account", { exact: true }).waitFor();
  await assertAccessible(page);
  const restoring = page.waitForRequest((request) => request.method() === "DELETE");
  await press(page, "Restore");
  await submit(page, { Reason: "A mistake" });
  assert.deepEqual((await restoring).postDataJSON(), { reason: "A mistake" });
  await page.getByText("member35 is restored.").waitFor();
  assert.equal((await account("member35")).suspended, false);

  await page.getByLabel("Search").fill("OLGA");
  await page.getByText("Nobody here").waitFor();
  await page.getByLabel("State").selectOption("");
  await row(page, "olga").waitFor();
  assert.deepEqual(await buttonsOf(page, "olga"), []);
  await page.goto("/console/tokens");
  await page.getByText("Only an admin can open it.").waitFor();
});

test("a token is shown once, and works until it is revoked", async (t) => {
  const as = await site.user("tess", "admin");
  const page = await site.open(t, "/console/tokens", { as, size: "phone" });
  await page.getByText("No tokens yet").waitFor();
  await press(page, "New token");
  await submit(page, { Name: "Nightly export" });
  const token = await page.getByRole("dialog").locator("code").textContent();
  await assertAccessible(page);
  await screenshot(page, "token-phone");
  await site.api("GET", "/accounts", undefined, { token });
  await assert.rejects(site.api("GET", "/tokens", undefined, { token }), { status: 403 });

  await press(page, "Close");
  await page.locator("dialog").waitFor({ state: "detached" });
  await row(page, "Nightly export").waitFor();
  assert(!(await page.content()).includes(token));
  await assertAccessible(page);
  await screenshot(page, "tokens-phone");
  await press(page, "Revoke");
  await press(page.getByRole("dialog"), "Revoke");
  await page.getByText("No tokens yet").waitFor();
  await assert.rejects(site.api("GET", "/accounts", undefined, { token }), { status: 401 });
});

test("the site's page counts viewers, runs the check and closes sign-up", async (t) => {
  const page = await site.open(t, "/console/site", { as: await site.user("sam", "admin") });
  await page.getByText("Nobody is watching").waitFor();
  const stream = await fetch(`${site.url}/api/v1/events?topics=public`);
  await row(page, "Feed").getByText("1 watching").waitFor();
  await stream.body.cancel();
  await eventually(async () => assert.equal(await row(page, "Node").textContent(), "1Node"));
  await press(page, "Run the check");
  await page.getByText("No problems found.").waitFor();

  await press(page, "Close sign-up");
  await page.getByText("Only an admin can make accounts.").waitFor();
  await assertAccessible(page);
  await screenshot(page, "site");
  await page.setViewportSize({ width: 360, height: 740 });
  await screenshot(page, "site-phone");
  const stranger = await site.open(t, "/signup");
  await stranger.getByRole("heading", { name: "Sign-up is closed" }).waitFor();
  await press(page, "Open sign-up");
  await page.getByText("Anyone who can reach the site").waitFor();
  await site.user("late");
});
