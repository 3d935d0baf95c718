import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agree,
  assertLight,
  button,
  eventually,
  holdAnswers,
  press,
  submit,
  untilLive,
  useSite,
} from "../harness/index.js";
import { heading, inspect, openRush, somePlates } from "./rushes.js";

const site = useSite("--rate-limits", "off");
const PLATES = somePlates(4);
const LOTTERY = { start: "lottery", opens_at: "2099-03-01T10:00:00Z" };
// Nothing can move the opening once a ticket is taken, so the test has this long for its tickets.
const TICKETS_MS = 45_000;

const untilAnswered = (page) =>
  eventually(async () => assert.equal(await page.locator("[aria-busy=true]").count(), 0));

/** A guest chooses a plate, and the answer is held back. */
async function chooseUnanswered(t) {
  const { path } = await openRush(site, PLATES, LOTTERY);
  const as = await site.guest();
  const page = await site.open(t, path, { as });
  const answers = await holdAnswers(page, "**/tickets", () => true);
  await press(page, `Choose ${PLATES[0]}`);
  return { path, as, page, answers };
}

test("a lottery, from the console's choice to a loser's check on plain http", async (t) => {
  const office = await site.open(t, "/console/rushes/new", {
    as: await site.user("clerk", "operator"),
  });
  await office.getByLabel("Title").fill("五月摇号");
  await office.getByRole("radio", { name: /^Anyone with the link/ }).check();
  await office.getByRole("radio", { name: /^First come, first served/ }).waitFor();
  await office.getByRole("radio", { name: /^Lottery/ }).check();
  const source = office.getByLabel("Public number for the draw");
  assert.equal(await source.inputValue(), "drand");
  await source.selectOption("other");
  await office.getByLabel("Which drawing").fill("Friday’s red balls");
  await inspect(office, "lottery-settings");
  await button(office, "Create the draft").click();
  await office.waitForURL(/rushes\/\d+$/);
  const path = new URL(office.url()).pathname.replace("/console", "");
  await site.api("POST", `${path}/plates/import`, ["plate", ...PLATES].join("\n"));
  const rivals = await Promise.all(Array.from({ length: 14 }, () => site.guest()));
  const phone = await site.open(t, "/", { size: "phone", locale: "zh-CN", insecure: true });
  const hall = await site.open(t, "/", { size: "projector" });
  const visit = (page, to) => page.goto(new URL(to, page.url()).href);

  const opens_at = new Date(Date.now() + TICKETS_MS);
  await site.api("PATCH", path, { opens_at, captcha: "none" });
  await site.api("POST", `${path}/open`);
  await visit(phone, path);
  const choose = (plate) => button(phone, `选为志愿 ${plate}`).tap();
  await choose(PLATES[0]);
  await heading(phone, "你的摇号编号：1").waitFor();
  await choose(PLATES[1]);
  await button(phone, `把 ${PLATES[1]} 往前移`).tap();
  const choices = () => phone.locator(".rush-choices b").allTextContents();
  await eventually(async () => assert.deepEqual(await choices(), [PLATES[1], PLATES[0]]));
  await phone.getByLabel("只要这些志愿").tap();
  await phone.getByRole("checkbox", { checked: true }).waitFor();
  const take = (rival) => site.api("POST", `${path}/tickets`, { choices: [PLATES[1]] }, rival);
  await Promise.all(rivals.map(take));
  await phone.locator(".rush-choices").getByText("另有 14 人想要").waitFor();
  await phone.locator(".rush-plates").getByText("另有 14 人想要").waitFor();
  await button(phone, "退出摇号").tap();
  await agree(phone, "退出摇号");
  await phone.getByText("你已退出摇号（编号 1）").waitFor();
  await choose(PLATES[1]);
  await heading(phone, "你的摇号编号：1").waitFor();
  await inspect(phone, "lottery-ticket");
  await assertLight(phone);
  await visit(hall, `${path}/board`);
  await untilLive(hall);
  await inspect(hall, "lottery-countdown");

  await button(office, "Enter the public number").click({ timeout: 2 * TICKETS_MS });
  await phone.getByText("报名已截止，结果会显示在这里。").waitFor();
  await hall.getByText("Waiting for the public number").waitFor();
  const beacon = office.getByRole("dialog").getByLabel("Public number");
  await beacon.fill("21 07 03");
  await button(office, "Draw and deal").click();
  await office.getByText("Enter it as 3,7,21").waitFor();
  await inspect(office, "lottery-beacon");
  await beacon.fill("3,7,21");
  await button(office, "Draw and deal").click();
  await office.getByText("Every ticket has had its turn.").waitFor();

  const { order } = await site.api("GET", `${path}/lottery`, undefined, null);
  const place = order.indexOf(1) + 1;
  const told = `编号 1 摇到第 ${place} 位，共 15 位。`;
  await phone.getByText(told).waitFor();
  await heading(phone, place > PLATES.length ? "你正在排队候补" : "已为你预留").waitFor();
  await phone.getByText("我的记录").waitFor();
  await inspect(phone, "lottery-result");
  await office.getByRole("link", { name: "Waiting list", exact: true }).first().click();
  await office.getByText("The close").first().waitFor();
  const winner = hall.getByRole("listitem").filter({ hasText: PLATES[1] });
  await winner.getByText(`Ticket ${order[0]}`, { exact: true }).waitFor();
  await inspect(hall, "lottery-places");

  await site.api("POST", `${path}/close`);
  await phone.getByRole("link", { name: "核验结果" }).tap();
  await phone.getByText("结果完全一致").waitFor();
  assert.equal(await phone.evaluate(() => crypto.subtle), undefined);
  await phone.getByText("指纹与你报名时这个浏览器记下的相同。").waitFor();
  await phone.getByText(told).waitFor();
  await phone.getByLabel("摇号编号").fill(String(order[14]));
  await button(phone, "查询").tap();
  await phone.getByText(`分给了编号 ${order[0]}（第 1 位）。`).waitFor();
  await inspect(phone, "lottery-check");

  await phone.route("**/api/v1/**/lottery", async (route) => {
    const json = await site.api("GET", `${path}/lottery`);
    await route.fulfill({ json: { ...json, order: [...order].reverse() } });
  });
  await phone.reload();
  await phone.getByText("公开记录对不上。").waitFor();
});

test("a late answer to a choice does not bring back a withdrawn ticket", async (t) => {
  const { path, as, page, answers } = await chooseUnanswered(t);
  await press(page, "Withdraw");
  await press(page.getByRole("dialog"), "Withdraw");
  await page.locator("dialog [aria-busy=true]").waitFor();
  assert.equal((await site.api("GET", `${path}/me`, undefined, as)).ticket, 1, "it did not wait");
  await answers.release();
  await page.locator("dialog").waitFor({ state: "detached" });
  await button(page, "Take a ticket").waitFor();
});

test("a late answer to a choice does not bring back a ticket withdrawn elsewhere", async (t) => {
  const { path, as, page, answers } = await chooseUnanswered(t);
  await button(page, "Withdraw").waitFor();
  await site.api("DELETE", `${path}/tickets`, undefined, as);
  await button(page, "Take a ticket").waitFor();
  await answers.release();
  await untilAnswered(page);
  assert(await button(page, "Take a ticket").isVisible());
});

test("choices that are under way do not pass to the next person at a shared phone", async (t) => {
  const { path } = await openRush(site, PLATES, { ...LOTTERY, entry: "roster" });
  const roster = "id,name,code\n1,Ann,CODE-0001\n2,Bob,CODE-0002";
  await site.api("POST", `${path}/roster/import`, roster);
  const as = await site.guest();
  const page = await site.open(t, path, { as });
  await submit(page, { "Your ID": "1", "Access code": "CODE-0001" });
  await page.getByText("Entered as Ann").waitFor();
  const answers = await holdAnswers(page, "**/tickets", () => true);
  await press(page, `Choose ${PLATES[0]}`);
  await button(page, "Withdraw").waitFor();
  await press(page, `Choose ${PLATES[1]}`);
  await press(page, "Sign out of this rush");
  await submit(page, { "Your ID": "2", "Access code": "CODE-0002" });
  await page.getByText("Entered as Bob").waitFor();
  await answers.release();
  await untilAnswered(page);
  assert.equal((await site.api("GET", `${path}/me`, undefined, as)).ticket, null);
  assert(await button(page, "Take a ticket").isVisible());
});
