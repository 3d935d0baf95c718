import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, csv, press, screenshot, useSite } from "../harness/index.js";
import { openRush, row } from "./rushes.js";

const site = useSite();

let clerk;
async function openConsole(t, path, options) {
  clerk ??= site.user("clerk", "operator");
  return site.open(t, `/console${path}`, { as: await clerk, ...options });
}

const counts = async (path) => (await site.api("GET", path)).counts;

async function recordByHand(page, hold, reference) {
  await page.getByLabel("Hold number").fill(hold);
  await page.getByLabel("Payment reference").fill(reference);
  await press(page, "Find the hold");
  await press(page.getByRole("dialog"), "Record the deposit");
}

test("a statement's unknown statuses are asked about, and its failed rows listed", async (t) => {
  const plates = ["A1", "A2", "A3"];
  const { path, claim } = await openRush(site, plates);
  for (const plate of plates) await claim(plate);
  const page = await openConsole(t, `${path}/deposits?lang=zh`, { size: "phone" });
  const rows = ["1,S1,500,已核销", "2,S2,500,", "3,S3,500,支付失败", "9,S4,-500,退款"];
  await page.locator("input[type=file]").setInputFiles(csv("订单号,流水号,金额,交易状态", rows));
  await page.getByLabel("状态“已核销”是什么意思").selectOption("paid");
  await page.getByLabel("状态为空是什么意思").selectOption("unpaid");
  await screenshot(page, "statement-question");
  await press(page, "重新检查文件");
  await row(page, "S4").getByText("退款、冲正").waitFor();
  await assertAccessible(page);
  await screenshot(page, "statement-preview");
  await page.getByRole("button", { name: /导入 1 行/ }).click();
  await page.getByText("成交 1 笔，").waitFor();
  await row(page, "S2").getByText("未收款").waitFor();
  assert.deepEqual(await counts(path), { free: 0, held: 2, sold: 1 });
});

test("a used reference names its first use, and says if that sale was cancelled", async (t) => {
  const may = await openRush(site, ["B1"], { title: "May" });
  const june = await openRush(site, ["B2"]);
  await may.claim("B1");
  await june.claim("B2");
  await site.api("POST", `${may.path}/holds/1/deposit`, { reference: "BANK-7741" });
  await site.api("POST", `${may.path}/holds/1/cancel`, {});

  const second = await openConsole(t, `${june.path}/deposits`);
  await recordByHand(second, "1", "bank-7741");
  await second.getByText("BANK-7741 was already used for B1, hold #1 in “May”").waitFor();

  const first = await openConsole(t, `${may.path}/deposits`);
  await recordByHand(first, "1", "bank-7741");
  await first.getByText("This reference is already recorded; that sale was cancelled").waitFor();
  await first.getByLabel("Spreadsheet").setInputFiles(csv("hold,reference", "1,BANK-7741"));
  await press(first, "Import 1 row");
  await first.getByText("Sold: 0.").waitFor();
  await first.getByText("Already recorded; that sale was cancelled. Rows: 2.").waitFor();
});

test("a plate that was sold before needs confirming, and a new time zone says what it moved", async (t) => {
  const may = await openRush(site, ["C1"], { title: "Earlier" });
  await may.claim("C1");
  await site.api("POST", `${may.path}/holds/1/deposit`, { reference: "C" });
  const { id } = await site.api("POST", "/rushes", { title: "Later" });
  const page = await openConsole(t, `/rushes/${id}/plates`);
  const sheet = csv("plate,release_at", "C1,", "C2,2090-03-01 10:00");
  await page.getByLabel("Spreadsheet").setInputFiles(sheet);
  await page.getByText("C1 was sold in “Earlier”.").waitFor();
  await screenshot(page, "resell");
  await press(page, "Offer them again");
  await press(page, "Import 2 rows");
  await page.getByText("Imported 2 rows").waitFor();

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByLabel("Time zone").selectOption("Asia/Shanghai");
  await press(page, "Save");
  await page.getByText("now follows the new time zone: 1.").waitFor();
  await screenshot(page, "zone-warning");
  const { batches } = await site.api("GET", `/rushes/${id}/batches`);
  assert.equal(batches[0].release_at, "2090-03-01T02:00:00Z");
});
