import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, eventually, screenshot, useSite } from "./harness/index.js";

const site = useSite();

const PASSWORD = "a long walk home";
const untilAt = (page, path) => page.waitForURL((url) => url.pathname + url.search === path);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function submit(page, fields) {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await page.keyboard.press("Enter");
}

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
  await submit(page, { Username: "second", Password: PASSWORD });
  await page.getByRole("alert").getByText("already has an admin").waitFor();
  await assertAccessible(page);
});
