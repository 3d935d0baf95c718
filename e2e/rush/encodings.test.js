import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, csv, screenshot, useSite } from "../harness/index.js";
import { openRush, somePlates } from "./rushes.js";

const site = useSite("--rate-limits", "off");
const operator = site.user("clerk", "operator");

/** A list without a header, of a province given by its two bytes in GBK. @param {string} province */
const gbkPlates = (province) => ({
  ...csv(),
  buffer: Buffer.from(`${province}A12345\r\n${province}B20417\r\n${province}C90053\r\n`, "latin1"),
});

async function openPlates(t, options) {
  const { path } = await openRush(site, somePlates(1));
  return site.open(t, `/console${path}/plates`, { as: await operator, size: "phone", ...options });
}

const reading = (page, text) => page.getByRole("listitem").filter({ hasText: text });

test("an unclear encoding is chosen by how the rows look, for that file alone", async (t) => {
  const page = await openPlates(t);
  await page.getByLabel("Spreadsheet").setInputFiles(gbkPlates("\xD4\xC1"));
  await reading(page, "ÔÁA12345").waitFor();
  assert.equal(await reading(page, "UTF-8").count(), 0);
  await assertAccessible(page);
  await screenshot(page, "import-encodings-en");
  await reading(page, "粤A12345").getByRole("button").click();
  await page.getByRole("cell", { name: "粤C90053" }).waitFor();
  await button(page, "Import 3 rows").click();
  await page.getByText("Imported 3 rows.").waitFor();

  await page.getByLabel("Spreadsheet").setInputFiles(csv("plate", "沪A00002"));
  await page.getByRole("cell", { name: "沪A00002" }).waitFor();
});

test("GBK plates that pass for UTF-8 are refused, and their encoding is offered", async (t) => {
  const page = await openPlates(t, { locale: "zh-CN" });
  await page.locator("[type=file]").setInputFiles(gbkPlates("\xC2\xB3"));
  await page.getByRole("cell", { name: /³A12345.*编码/ }).waitFor();
  await screenshot(page, "import-encodings-zh");
  await reading(page, "鲁A12345").getByRole("button").click();
  await page.getByRole("cell", { name: "鲁C90053" }).waitFor();
});

test("encodings that differ only in a late, long row are each offered", async (t) => {
  const page = await openPlates(t);
  const plain = Array(600).fill("a note that reads the same everywhere");
  const late = `Caf\xE9 ${"x".repeat(200)} Dvo\xF8\xE1k`;
  const notes = [...plain, "Nov\xE1k", "Mar\xEDa", "Jos\xE9", "Ren\xE9", ...plain, late];
  const text = ["plate,note", ...notes.map((note, i) => `B${i}0001,${note}`)].join("\r");
  const file = { ...csv(), buffer: Buffer.from(text, "latin1") };
  await page.getByLabel("Spreadsheet").setInputFiles(file);
  await reading(page, "Dvoøák").getByRole("button", { name: "Windows-1252" }).waitFor();
  await screenshot(page, "import-encodings-western");
  await reading(page, "Dvořák").getByRole("button", { name: "Windows-1250" }).click();
  await button(page, "Import 1,205 rows").waitFor();
});
