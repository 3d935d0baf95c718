import assert from "node:assert/strict";
import { test } from "node:test";
import { csv, eventually, holdAnswers, press, submit, useSite } from "../harness/index.js";
import { inspect, openRush, row, statusCard, untilPlates } from "./rushes.js";

const site = useSite();

const PRICED = {
  price: "1200.50",
  currency: "CNY",
  payment_url: "https://pay.example/?code={payment_code}&sum={amount}",
};

let clerk;
async function openConsole(t, path, options) {
  clerk ??= site.user("clerk", "operator");
  return site.open(t, `/console${path}`, { as: await clerk, ...options });
}

const dialog = (page) => page.getByRole("dialog");

async function answer(page, values) {
  for (const [label, value] of Object.entries(values))
    await dialog(page).getByLabel(label).fill(value);
  await page.keyboard.press("Enter");
}

async function act(page, name, values) {
  await page.getByRole("button", { name }).click();
  await answer(page, values);
}

test("a holder pays too little, is told, and is paid back after the close", async (t) => {
  const { path, claim } = await openRush(site, ["京A12345", "京A88888"], PRICED);
  const ann = await site.user("ann");
  const { payment_code: code } = await claim("京A12345", ann);
  const phone = await site.open(t, `${path}?lang=zh`, { as: ann, size: "phone" });
  await phone.getByText(code).waitFor();
  await phone.getByText("应缴金额 ¥1,200.50").waitFor();
  const link = await phone.getByRole("link", { name: "去缴费" }).getAttribute("href");
  assert.equal(link, `https://pay.example/?code=${code}&sum=1200.50`);
  await phone.getByRole("img", { name: /二维码/ }).evaluate((image) => image.decode());
  await inspect(phone, "to-pay");

  const office = await openConsole(t, `${path}/deposits`);
  const rows = [`S1,"1,200",plate ${code.toLowerCase()} thanks`, "S2,80,rent"];
  await office.locator("input[type=file]").setInputFiles(csv("Reference,Amount,Remark", rows));
  await press(office, "It means 1200");
  await office.getByRole("button", { name: /Import 1 row/ }).click();
  await row(office, "S2").getByText("No payment code was found").waitFor();
  await phone.getByText("¥1,200.00 已到账").waitFor();
  await office.getByRole("button", { name: "Refund… S1" }).waitFor();
  await inspect(office, "wrong-amounts");
  // The list of refunds hears of it while the dialog is open, and so holds still.
  const refund = await holdAnswers(office, "**/refund", () => true);
  await act(office, "Refund… S1", { Reason: "short" });
  await office.getByText("There are changes. Show them").waitFor();
  await refund.release();
  await office.getByRole("button", { name: "Mark paid… S1" }).waitFor();
  await phone.getByText("这笔款项未能使用，将退还给你").waitFor();

  await submit(office, { "Payment code": code, "Payment reference": "S3" });
  await answer(office, { "Amount received": "¥1,200.50" });
  await site.api("POST", `${path}/close`);
  await act(office, "Mark paid… S1", { Reason: "by transfer" });
  await phone.getByText("主办方已退款").waitFor();
  await phone.reload();
  await phone.getByRole("listitem").filter({ hasText: "金额不符" }).waitFor();
  await inspect(phone, "own-history");
  await office.getByRole("link", { name: "Money" }).click();
  await office.getByText("CN¥2,400.50").waitFor();
  await inspect(office, "money");
});

test("a deposit that must go back is listed as soon as the clerk has recorded it", async (t) => {
  const { path, claim } = await openRush(site, ["D1"]);
  await claim("D1");
  await site.api("POST", `${path}/holds/1/deposit`, { reference: "T1" });
  const office = await openConsole(t, `${path}/deposits`);
  const answers = await holdAnswers(office, "**/deposit", () => true);
  await submit(office, { "Payment code": "1", "Payment reference": "T2" });
  await press(dialog(office), "Record the deposit");
  await office.getByText("There are changes. Show them").waitFor();
  await answers.release();
  await office.getByRole("button", { name: "Mark paid… T2" }).waitFor();
});

test("on a touch screen, a sheet's refunds are listed as soon as it is recorded", async (t) => {
  const { path, claim } = await openRush(site, ["E1"]);
  await claim("E1");
  for (const reference of ["U1", "U2"])
    await site.api("POST", `${path}/holds/1/deposit`, { reference });
  // A list holds still while a finger could reach it.
  const tablet = { size: "phone", viewport: { width: 1000, height: 2400 } };
  const office = await openConsole(t, `${path}/deposits`, tablet);
  await office.getByRole("button", { name: "Mark paid… U2" }).waitFor();
  await office.locator("input[type=file]").setInputFiles(csv("hold_id,reference", ["1,U3"]));
  await office.getByRole("button", { name: /Import 1 row/ }).click();
  await office.getByRole("button", { name: "Mark paid… U3" }).waitFor();
});

test("a clerk moves a deposit, corrects and withdraws a plate, and shortens the line", async (t) => {
  const { path, claim } = await openRush(site, ["B1", "C2"], PRICED);
  const [bob, cy, di] = await Promise.all(["bob", "cyd", "dina"].map((name) => site.user(name)));
  const { payment_code: bobs } = await claim("B1", bob);
  await claim("C2", cy);
  await site.api("POST", `${path}/draws`, {}, di);
  await site.api("POST", `${path}/holds/2/deposit`, { reference: "R1", amount: "1200.50" });
  const phone = await site.open(t, path, { as: cy, size: "phone" });
  await statusCard(phone).getByText("It is yours").waitFor();

  const office = await openConsole(t, `${path}/holds`);
  await inspect(office, "priced-holds");
  await site
    .api("POST", `${path}/holds/2/deposit`, { reference: "R2", amount: "5" })
    .catch(() => {});
  const why = { "Payment code": bobs, Reason: "wrong hold" };
  await office.getByRole("link", { name: "Money" }).click();
  await act(office, "Move to another hold… R2", why);
  await dialog(office).getByText("It is CN¥5.00, where CN¥1,200.50 is due.").waitFor();
  await press(dialog(office), "Cancel");
  await office.getByRole("link", { name: "Holds", exact: true }).click();
  await act(office, "Move to another hold… R1", why);
  await press(dialog(office), "Move the deposit");
  await office.getByText("B1 is sold to bob.").waitFor();
  await statusCard(phone).getByText("Held for you").waitFor();

  await office.getByRole("link", { name: "Plates" }).click();
  await office.getByRole("button", { name: "Correct… C2" }).waitFor();
  await inspect(office, "priced-plates");
  await act(office, "Correct… C2", { Plate: "C3", Reason: "typo" });
  await statusCard(phone).getByText("C3").waitFor();
  await act(office, "Withdraw… C3", { Reason: "stolen" });
  await statusCard(phone).getByText("The office withdrew C3").waitFor();
  await untilPlates(phone, ["B1"]);

  await office.getByRole("link", { name: "Waiting list" }).click();
  await act(office, "Take out… dina", { Reason: "asked" });
  await office.getByText("Nobody is waiting.").waitFor();
  await office.getByRole("link", { name: "History", exact: true }).click();
  await row(office, "Plate: C2 → C3").waitFor();
  await row(office, "Taken out of the line").getByText("dina").waitFor();
  await inspect(office, "corrections");
  await office.getByRole("link", { name: "Audit log" }).last().click();
  await office.getByText("Took back payment R1 from #2").waitFor();
});

test("in Chinese, a clerk sets prices and extends holds, and learns which stay expired", async (t) => {
  const { path, claim } = await openRush(site, ["沪A10001"], { hold_seconds: 1 });
  const office = await openConsole(t, `${path}/settings?lang=zh`);
  await office.getByLabel("价格").fill("¥500");
  await office.getByLabel("币种").fill("cny");
  await office.getByLabel("缴费链接").fill("https://pay.example/{payment_code}");
  await inspect(office, "pricing");
  await office.keyboard.press("Enter");
  await eventually(async () => assert.equal((await site.api("GET", path)).price, "500.00"));

  await claim("沪A10001", await site.user("lin"));
  await eventually(async () => assert.equal((await site.api("GET", path)).counts.free, 1));
  await site.api("PATCH", path, { hold_seconds: 900 });
  await claim("沪A10001");
  await office.getByRole("link", { name: "预留", exact: true }).click();
  await press(office, "延长全部预留");
  await dialog(office).getByRole("checkbox").check();
  await press(dialog(office), "延长");
  await row(office, "号牌已归他人").getByText("lin").waitFor();
  await inspect(office, "not-revived");

  await office.getByRole("link", { name: "号牌", exact: true }).click();
  await office.locator("input[type=file]").setInputFiles(csv("号牌,价格", ["沪A88888,1.200"]));
  await office.getByRole("button", { name: "是 1.2", exact: true }).waitFor();
  await inspect(office, "ambiguous-price");
  await press(office, "是 1200");
  await office.getByRole("button", { name: /导入 1/ }).click();
  await office.getByText("¥1,200.00").waitFor();
});
