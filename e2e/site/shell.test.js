import assert from "node:assert/strict";
import { test } from "node:test";
import routes from "../../web/core/routes.json" with { type: "json" };
import {
  assertAccessible,
  assertLight,
  eventually,
  screenshot,
  stage,
  useSite,
  weigh,
} from "../harness/index.js";

const site = useSite();
const heading = (page, name) => page.getByRole("heading", { level: 1, name }).waitFor();

test("the server and the browser agree on every route", async (t) => {
  const page = await site.open(t, "/nowhere");
  await stage(page, ["core/areas"], ({ findRoute }) => {
    window.routeOf = (path) => findRoute(path)?.route.path;
  });
  for (const { path } of routes) {
    const example = path.replace(/:\w+/g, "7");
    assert.equal((await fetch(site.url + example, { method: "HEAD" })).status, 200, example);
    assert.equal(await page.evaluate((path) => window.routeOf(path), example), path);
  }
});

test("an unknown address says so, in the browser's language or the chosen one", async (t) => {
  assert.equal((await fetch(`${site.url}/nowhere`)).status, 404);
  const page = await site.open(t, "/nowhere", { size: "phone", locale: "zh-CN" });
  await heading(page, "页面不存在");
  await assertAccessible(page);
  await assertLight(page);
  await page.getByRole("button", { name: "English" }).click();
  await heading(page, "Nothing here");
  await page.reload();
  await heading(page, "Nothing here");
  assert.equal(await page.title(), "Nothing here · Hubbub");
  await screenshot(page, "not-found");
});

test("links move the focus without a page load, and back restores the scroll", async (t) => {
  const page = await site.open(t, "/nowhere", { viewport: { width: 360, height: 200 } });
  await heading(page, "Nothing here");
  await page.evaluate(() => {
    window.sameDocument = true;
    scrollTo(0, 120);
    document.querySelector("main a").click();
  });
  await eventually(async () =>
    assert.deepEqual(
      await page.evaluate("[location.pathname, document.activeElement.tagName, scrollY]"),
      ["/", "H1", 0],
    ),
  );
  await page.goBack();
  await heading(page, "Nothing here");
  await eventually(async () =>
    assert.deepEqual(await page.evaluate("[sameDocument, scrollY]"), [true, 120]),
  );
});

test("the console turns away strangers and members before loading any of its pages", async (t) => {
  const stranger = await site.open(t, "/console?x=1");
  await stranger.waitForURL("/login?next=%2Fconsole%3Fx%3D1");

  const member = await site.open(t, "/console", { as: await site.user("member") });
  await heading(member, "This page is for the organisers");
  const loaded = Object.keys((await weigh(member)).files).filter((name) =>
    name.includes("console/"),
  );
  assert.deepEqual(loaded, []);
});

test("two presses make one guest, and logging out in one tab shows in another", async (t) => {
  const visitor = await site.open(t, "/nowhere", { insecure: true });
  const keys = [];
  visitor.on(
    "request",
    (request) => request.method() === "POST" && keys.push(request.headers()["idempotency-key"]),
  );
  await stage(visitor, ["core/session"], async ({ ensureIdentity, session, h }) => {
    await Promise.all([ensureIdentity(), ensureIdentity()]);
    await ensureIdentity();
    return h("p", null, `guest: ${session.guest}`);
  });
  await visitor.getByText("guest: true").waitFor();
  assert.match(keys.join(), /^\w{32}$/);

  const first = await site.open(t, "/nowhere", { as: await site.user("leaver") });
  const second = await first.context().newPage();
  await second.goto("/nowhere");
  await second.getByRole("link", { name: "leaver" }).waitFor();
  await stage(first, ["sdk/api", "core/session"], ({ del, refreshSession }) =>
    del("/sessions/current").then(refreshSession),
  );
  await second.getByRole("link", { name: "Log in" }).waitFor();
});

test("a tab from before an upgrade loads itself again", async (t) => {
  const page = await site.open(t, "/nowhere");
  await heading(page, "Nothing here");
  await page.route("**/assets/**", (route) => route.fulfill({ status: 404 }));
  await page.route("/", (route) =>
    route.fulfill({ contentType: "text/html", body: "<h1>New release</h1>" }),
  );
  await page.getByRole("link", { name: "See what is live" }).click();
  await heading(page, "New release");
});
