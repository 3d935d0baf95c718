import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { newContest, voteBar, voteFor } from "../contest/contests.js";
import {
  agree,
  assertAccessible,
  assertLight,
  button,
  press,
  screenshot,
  submit,
  untilAt,
  useSite,
} from "../harness/index.js";
import { useProvider } from "../harness/oidc.js";
import { openRush, statusCard } from "../rush/rushes.js";

const SECRET = "0123456789abcdef0123456789abcdef";
const provider = useProvider();
const site = useSite("--sso-secret", SECRET, "--sso-name", "Town Hall", provider.flags);
const link = (page, name) => page.getByRole("link", { name, exact: true });

/** A link as the manual's example signs it. */
async function signed(path, user, secret = SECRET) {
  const manual = readFileSync(new URL("../../docs/admission.md", import.meta.url), "utf8");
  const example = manual.match(/```js\n(.*?)```/s)[1];
  const { loginLink } = await import(`data:text/javascript,${encodeURIComponent(example)}`);
  return loginLink(path, secret, user);
}

test("a signed link logs a phone in and leaves no trace, and a bad one says so", async (t) => {
  const contest = await newContest(site, { voters: "sso" });
  const path = `${contest.path}?sort=name`;
  const page = await site.open(t, await signed(path, { id: 1, name: "陈雨桐" }), { size: "phone" });
  assert.equal(page.url(), site.url + path);
  await voteFor(page, "Ada Okafor");
  await assertLight(page);

  // In an open tab, only the fragment changes.
  await page.goto(await signed(path, { id: 2, name: "Forged" }, "another secret"));
  await page.getByRole("dialog").getByText("This browser is logged in as 陈雨桐.").waitFor();
  await assertAccessible(page);
  await agree(page, "Close");
  await page.goto(await signed(path, { id: 2, name: "Bo" }));
  await voteBar(page).getByText("1 vote left").waitFor();
  const history = await page.evaluate(() => navigation.entries().map(({ url }) => url));
  assert.deepEqual([...new Set(history)], [site.url + path]);

  await link(page, "Bo").click();
  await page.getByText("You log in through the organiser’s own login.").waitFor();
  assert.equal(await button(page, "Change password").count(), 0);
  await press(page, "Erase my account");
  await page.getByRole("dialog").getByText("votes and plates are under your name again").waitFor();
  await agree(page, "Cancel");

  // The feed needs an account, and leads to one.
  const member = await site.user("bo");
  await link(page, "Feed").click();
  await link(page.getByRole("main"), "Log in").click();
  await submit(page, { Username: "bo", Password: member.password });
  await untilAt(page, "/feed");
  await page.goto(contest.path);
  await voteBar(page).getByText("This is for people who log in with Town Hall.").waitFor();
  await assertAccessible(page);
  await screenshot(page, "sso-contest");
});

test("a real OIDC provider lets a visitor in, and back to where they were", async (t) => {
  const rush = await openRush(site, ["A1", "A2"], { entry: "sso" });
  provider.register(site.url);
  const page = await site.open(t, `${rush.path}?q=A1`, { size: "phone" });
  await assertAccessible(page);
  await screenshot(page, "sso-rush");
  await link(statusCard(page), "Log in with Town Hall").click();
  await press(page, "Cancel");
  await page.getByRole("alert").getByText("The login was cancelled").waitFor();
  await link(page, "Log in with Town Hall").click();
  await submit(page, { "Staff number": "7" });
  await untilAt(page, `${rush.path}?q=A1`);
  await link(page, "Clerk 7").waitFor();
  await page
    .locator("main .rush-plates")
    .getByRole("button", { name: /^Claim/ })
    .click();
  await statusCard(page).getByText("A1").first().waitFor();

  const other = await site.open(t, await signed(rush.path, { id: 7 }), { locale: "zh-CN" });
  await other.locator(".rush-status-card[data-view=held]").waitFor();
  await link(other, "Clerk 7").waitFor();

  const stranger = await site.open(t, "/login", { size: "phone", locale: "zh-CN" });
  await link(stranger, "通过 Town Hall 登录").waitFor();
  await assertAccessible(stranger);
  await screenshot(stranger, "sso-login");
});

test("a subject on the roster needs no code, and one who is not on it is told so", async (t) => {
  const rush = await openRush(site, ["B1"], { entry: "roster" });
  const enrol = (line) => site.api("POST", `${rush.path}/roster/import`, `id,name\n${line}`);
  await enrol("E1,Ann Listed");
  const page = await site.open(t, await signed(rush.path, { id: "E1" }), { size: "phone" });
  await statusCard(page).getByText("Entered as Ann Listed").waitFor();
  await press(page, "Sign out of this rush");
  await link(statusCard(page), "Log in with Town Hall").waitFor();
  await screenshot(page, "sso-roster");

  await page.goto(await signed(rush.path, { id: "E2", name: "Bo" }));
  await statusCard(page).getByText("Bo, who is not on this list").waitFor();
  await enrol("E2,Bo Listed");
  await page.reload();
  await statusCard(page).getByText("Entered as Bo Listed").waitFor();
});

test("an operator chooses who may take part in one step, and finds those people", async (t) => {
  const clerk = await site.user("clerk", "operator");
  const { id } = await site.api("POST", "/contests", { title: "Staff award" });
  const page = await site.open(t, `/console/contests/${id}`, { as: clerk });
  await link(page, "Change who may take part").click();
  const choice = (name) => page.getByRole("radio", { name });
  assert.equal(await choice(/^A code by e-mail.*--smtp-url/).isDisabled(), true);
  await choice(/^Your own login/).check();
  await assertAccessible(page);
  await screenshot(page, "sso-admission");
  await press(page, "Save");
  await page.getByText("Your own login. It stops anyone").waitFor();
  assert.equal((await site.api("GET", `/contests/${id}`)).voters, "sso");

  const sso_token = (await signed("", { id: "staff-9", name: "Dara" })).split("=")[1];
  await site.api("POST", "/sessions", { sso_token }, null);
  await page.goto("/console/people?q=staff-9");
  await page.getByText("Your own login: staff-9").waitFor();
  await press(page, "Suspend");
  await agree(page, "Suspend");
  await assert.rejects(site.api("POST", "/sessions", { sso_token }, null), { code: "suspended" });
});
