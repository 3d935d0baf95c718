import assert from "node:assert/strict";
import { test } from "node:test";
import routes from "../../web/core/routes.json" with { type: "json" };
import { assertLight, useSite, weigh } from "../harness/index.js";

const site = useSite();
const heading = (page, name) => page.getByRole("heading", { level: 1, name }).waitFor();
const isStyled = (page, selector) =>
  page.evaluate(
    (selector) =>
      [...document.styleSheets].some((sheet) =>
        [...sheet.cssRules].some((rule) => rule.selectorText === selector),
      ),
    selector,
  );

/** Fails the first requests for a file, as a restart does: unanswered, then by a proxy's error. */
async function failAtFirst(page, file) {
  const failures = [(route) => route.abort(), (route) => route.fulfill({ status: 502 })];
  await page.route(
    `**/assets/*/${file}*`,
    (route) => failures.shift()?.(route) ?? route.continue(),
  );
  return failures;
}

for (const locale of ["en-GB", "zh-CN"]) {
  test(`each area's public pages load three files, within the budget (${locale})`, async (t) => {
    const page = await site.open(t, "/nowhere", { locale });
    const open = routes.filter(({ path, role }) => !role && !path.startsWith("/console"));
    const examples = new Map(open.map(({ path, page }) => [page.split("/")[0], path]));
    for (const [area, path] of examples) {
      await page.goto(path.replace(/:\w+/g, "7"));
      await page.locator("h1").waitFor();
      const { files, total } = await weigh(page);
      t.diagnostic(`${area}: ${total} bytes`);
      const expected = ["core/bundle.css", "core/bundle.js", `${area}/bundle.js`];
      assert.deepEqual(Object.keys(files).sort(), expected.sort());
      await assertLight(page);
    }
  });
}

for (const file of ["core/bundle.js", "core/bundle.css", "account/bundle.js"]) {
  test(`a page that opens without ${file} recovers by itself`, async (t) => {
    const page = await site.open(t, "about:blank");
    const failures = await failAtFirst(page, file);
    await page.goto("/login");
    await page.waitForFunction(
      () => document.querySelector("form") && getComputedStyle(document.body).margin === "0px",
    );
    await heading(page, "Log in");
    assert.equal(failures.length, 0);
  });
}

for (const [index, file] of ["console/bundle.js", "console/bundle.css"].entries()) {
  test(`a link that cannot get ${file} recovers without a page load`, async (t) => {
    const page = await site.open(t, "/", { as: await site.user(`clerk${index}`, "operator") });
    await page.evaluate("window.sameDocument = true");
    const failures = await failAtFirst(page, file);
    await page.getByRole("link", { name: "Console", exact: true }).click();
    await page.locator(".console-navigation").waitFor();
    assert.equal(failures.length, 0);
    assert(await isStyled(page, ".console-navigation"));
    assert(await page.evaluate("window.sameDocument"));
  });
}
