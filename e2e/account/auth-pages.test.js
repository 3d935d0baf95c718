import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertLight,
  eventually,
  press,
  screenshot,
  submit,
  untilAt,
  untilLive,
  useSite,
} from "../harness/index.js";

const site = useSite();

const PASSWORD = "a long walk home";

test("the printed setup link makes the first admin, once", async (t) => {
  await site.ready;
  const link = await eventually(() => site.output().match(/\/setup#\S+/)[0]);
  const page = await site.open(t, link);
  await page.getByLabel("Username").waitFor();
  assert.equal(new URL(page.url()).hash, "");
  await page.reload();
  await page.getByLabel("Username").waitFor();
  await screenshot(page, "setup");
  await submit(page, { Username: "grace", Password: PASSWORD });
  await untilAt(page, "/console");
  await page.getByRole("link", { name: "API tokens" }).waitFor();

  await page.goto(link);
  await page.getByText("already has an admin").waitFor();
  assert.equal(await page.getByLabel("Username").count(), 0);
  await assertAccessible(page);
});

test("a visitor on plain http signs up, stays logged in, logs out and logs in", async (t) => {
  const page = await site.open(t, "/account", { insecure: true, size: "phone" });
  await page.getByRole("link", { name: "Sign up" }).click();
  await untilAt(page, "/signup?next=%2Faccount");
  await page.getByRole("heading", { name: "Sign up" }).waitFor();
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await submit(page, { Username: "小明", Password: "short" });
  await page.getByText("Use 8 to 256 characters.").waitFor();
  await press(page, "Show password");
  assert.equal(await page.getByLabel("Password").getAttribute("type"), "text");
  await assertAccessible(page);
  await assertLight(page);
  await screenshot(page, "signup-phone");
  await submit(page, { Password: PASSWORD });
  await untilAt(page, "/account");

  await page.reload();
  await page.getByRole("heading", { name: "小明" }).waitFor();
  const cookie = (await page.context().cookies()).find(({ name }) => name === "hubbub_session");
  assert(cookie.httpOnly && cookie.expires > Date.now() / 1000 + 29 * 86_400);
  await assertAccessible(page);
  await assertLight(page);
  await screenshot(page, "account-phone");

  await press(page, "Log out");
  await untilAt(page, "/");
  await page.getByRole("link", { name: "Log in" }).first().click();
  await submit(page, { Username: "小明", Password: "not the password" });
  await page.getByRole("alert").getByText("The username or password is wrong.").waitFor();
  await assertAccessible(page);
  await screenshot(page, "login-phone");
  await submit(page, { Password: PASSWORD });
  await untilAt(page, "/");
  await page.getByRole("link", { name: "小明" }).waitFor();
});

test("next leads only to this site's pages", async (t) => {
  const page = await site.open(t, "/", { as: await site.user("nell") });
  const other = `//venue.test:${new URL(site.url).port}/account`;
  const elsewhere = [`http:${other}`, other, other.replace("//", "/\\"), "//", "/api/v1/session"];
  for (const [next, path] of [
    ["/account?a=1", "/account?a=1"],
    ...elsewhere.map((url) => [url, "/"]),
  ]) {
    await page.goto(`/login?${new URLSearchParams({ next })}`);
    await page.waitForURL(site.url + path);
  }
});

test("a reset link sets a password once, and a spent one is refused in Chinese", async (t) => {
  const rosa = await site.user("rosa");
  const { url } = await site.api("POST", `/users/${rosa.id}/reset-link`);
  const page = await site.open(t, "/reset");
  await page.getByText("Open the whole reset link").waitFor();
  await page.goto(`/reset${new URL(url).hash}`);
  await page.getByLabel("New password").waitFor();
  assert.equal(new URL(page.url()).hash, "");
  await assertAccessible(page);
  await submit(page, { "New password": PASSWORD });
  await page.getByText("You are logged in as rosa.").waitFor();
  await site.api("POST", "/sessions", { username: "rosa", password: PASSWORD }, null);

  await page.goto(`/reset?lang=zh${new URL(url).hash}`);
  await page.getByText("此链接已过期或已被使用").waitFor();
  assert.equal(await page.getByLabel("新密码").count(), 0);
  await screenshot(page, "reset-zh");
});

test("a reset link whose answer is lost still logs its owner in", async (t) => {
  const lee = await site.user("lee");
  const { url } = await site.api("POST", `/users/${lee.id}/reset-link`);
  const page = await site.open(t, `/reset${new URL(url).hash}`);
  await page.route(
    "**/password/reset",
    async (route) => {
      const request = route.request();
      const headers = { "Idempotency-Key": request.headers()["idempotency-key"] };
      const taken = await fetch(request.url(), {
        method: "POST",
        headers,
        body: request.postData(),
      });
      assert.equal(taken.status, 201);
      await route.abort();
    },
    { times: 1 },
  );
  await submit(page, { "New password": PASSWORD });
  await page.getByText("You are logged in as lee.").waitFor();
});

test("changing the password, or logging out everywhere, logs another open page out", async (t) => {
  const { username, password, ...ada } = await site.user("ada");
  const here = await site.open(t, "/account", { as: ada });
  const there = await site.open(t, "/account");
  await submit(there, { Username: username, Password: password });
  await untilLive(there);

  await submit(here, { "Current password": "not the password", "New password": PASSWORD });
  await here.getByText("That is not your current password.").waitFor();
  await screenshot(here, "account");
  await submit(here, { "Current password": password });
  await here.getByText("Your password is changed.").waitFor();
  await untilAt(there, "/login?next=%2Faccount");
  assert.equal(new URL(here.url()).pathname, "/account");

  await submit(there, { Username: username, Password: PASSWORD });
  await untilAt(there, "/account");
  await untilLive(there);
  await press(here, "Log out everywhere");
  await press(here.getByRole("dialog"), "Log out everywhere");
  await here.getByText("You are logged out.").waitFor();
  await untilAt(there, "/login?next=%2Faccount");
});
