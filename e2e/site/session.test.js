/** Pages follow the session, and lose nothing that was typed. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { newContest } from "../contest/contests.js";
import { composerOf } from "../feed/posts.js";
import {
  assertAccessible,
  eventually,
  press,
  screenshot,
  untilAt,
  untilLive,
  useSite,
} from "../harness/index.js";

const site = useSite();
const header = (page) => page.getByRole("banner");

for (const [i, path] of ["/", "/feed", "/people", "/nowhere"].entries()) {
  test(`a suspension shows at once on ${path}, with the way back in`, async (t) => {
    const user = await site.user(`member${i}`);
    const page = await site.open(t, path, { as: user, size: "phone" });
    await untilLive(page);
    await site.api("PUT", `/users/${user.id}/suspension`);
    await page.getByText("You have been logged out.").waitFor();
    assert.equal(await header(page).getByText(user.username).count(), 0);
    if (path === "/feed") {
      await assertAccessible(page);
      await screenshot(page, "session-ended");
    }
    await page.getByRole("link", { name: "Go to the login page" }).click();
    await untilAt(page, `/login?next=${encodeURIComponent(path)}`);
  });
}

/** A page whose live connection tells it nothing. */
async function deaf(page) {
  await page.routeWebSocket(/\/ws/, () => {});
  await page.route("**/api/v1/events*", (route) => route.abort());
}

test("a refused write tells of an ended session", async (t) => {
  const user = await site.user("writer");
  const page = await site.open(t, "/account", { as: user, before: deaf });
  await page.getByRole("link", { name: "Feed" }).click();
  await site.api("DELETE", "/sessions", undefined, user);
  await composerOf(page).fill("Hello");
  await press(page, "Post");
  await page.getByText("You have been logged out.").waitFor();
});

test("an export with an ended session says so", async (t) => {
  const [{ path }, operator] = [await newContest(site), await site.user("clerk", "operator")];
  const page = await site.open(t, `/console${path}/results`, { as: operator, before: deaf });
  const link = page.getByRole("link", { name: /CSV/ }).first();
  await link.waitFor();
  await site.api("DELETE", "/sessions", undefined, operator);
  await link.click();
  await page.getByText("You have been logged out.").waitFor();
  await untilAt(page, `/login?next=${encodeURIComponent(`/console${path}/results`)}`);
});

test("a login that worked shows, though the next read fails", async (t) => {
  const { username, password } = await site.user("unlucky");
  const page = await site.open(t, "/login");
  const failure = { status: 500, json: { error: { code: "internal" } } };
  await page.route("**/api/v1/session", (route) => route.fulfill(failure), { times: 1 });
  await page.locator("[name=username]").fill(username);
  await page.locator("[name=password]").fill(password);
  await page.keyboard.press("Enter");
  await header(page).getByRole("link", { name: username }).waitFor();
});

test("an operator who loses the role loses the console at once", async (t) => {
  const operator = await site.user("demoted", "operator");
  const page = await site.open(t, "/console/rushes/new", { as: operator });
  await untilLive(page);
  await site.api("PATCH", `/users/${operator.id}`, { role: "member" });
  await page.getByText("This page is for the organisers").waitFor();
});

test("logging out oneself raises no alarm", async (t) => {
  const page = await site.open(t, "/account", { as: await site.user("leaver") });
  await untilLive(page);
  await press(page, "Log out");
  await untilAt(page, "/");
  await header(page).getByRole("link", { name: "Log in" }).waitFor();
  assert.equal(await page.getByText("You have been logged out.").count(), 0);
});

test("the header's Log in keeps where the visitor was going", async (t) => {
  const login = (page) => header(page).getByRole("link", { name: "Log in" }).getAttribute("href");
  for (const path of ["/login", "/signup"]) {
    assert.equal(await login(await site.open(t, `${path}?next=%2Ffeed`)), "/login?next=%2Ffeed");
  }
  const page = await site.open(t, "/people");
  await page.getByRole("searchbox").fill("ada");
  await untilAt(page, "/people?q=ada");
  assert.equal(await login(page), "/login?next=%2Fpeople%3Fq%3Dada");
});

for (const [path, typed] of [
  ["/signup", { username: "newcomer", password: "a long walk home" }],
  ["/console/contests/new", { title: "Encore", votes_per_voter: "7" }],
  ["/console/rushes/new", { title: "May plates", payment_instructions: "At the desk" }],
]) {
  test(`a change of theme or language keeps what was typed on ${path}`, async (t) => {
    const as = path === "/signup" ? undefined : await site.user(`op${path.length}`, "operator");
    const page = await site.open(t, path, { as });
    const control = (name) => page.locator(`[name=${name}]`);
    for (const [name, value] of Object.entries(typed)) await control(name).fill(value);
    await press(page, "Light or dark");
    await page.locator("html[data-theme=dark]").waitFor();
    await press(page, "中文");
    await page.getByRole("heading", { level: 1, name: /\p{Script=Han}/u }).waitFor();
    for (const [name, value] of Object.entries(typed)) {
      await eventually(async () => assert.equal(await control(name).inputValue(), value));
    }
  });
}
