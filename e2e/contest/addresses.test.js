import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agree,
  assertAccessible,
  eventually,
  press,
  screenshot,
  useSite,
} from "../harness/index.js";
import { openRush, somePlates } from "../rush/rushes.js";
import { cardOf, voteBar } from "./contests.js";

const site = useSite("--trusted-proxies", "127.0.0.1");
const SHEET = "Name,Category\nOld Street,Café\nRiverside,Café\nNight Owl,Bar\nAnchor,Bar\n";

// These addresses are only ever written in a header.
const from = (address) => ({ extraHTTPHeaders: { "X-Forwarded-For": address } });
const [SCHOOL, SCRIPT] = ["198.51.100.7", "203.0.113.66"];

async function guestPosts(address, path, body) {
  const { token } = await site.guest();
  const answer = await fetch(`${site.url}/api/v1${path}`, {
    method: "POST",
    headers: {
      Authorization: `Bearer ${token}`,
      "Content-Type": "application/json",
      ...from(address).extraHTTPHeaders,
    },
    body: JSON.stringify(body),
  });
  assert.equal(answer.status, 201);
}

test("a provisional voter is told so, and sees the ballot count when the operator allows it", async (t) => {
  const settings = { title: "Readers’ Awards", captcha: "none", per_address: 1 };
  const path = `/contests/${(await site.api("POST", "/contests", settings)).id}`;
  await site.api("POST", `${path}/candidates/import`, SHEET);
  await site.api("POST", `${path}/open`);
  const { candidates } = await site.api("GET", `${path}/candidates`);
  const vote = (address, index) =>
    guestPosts(address, `${path}/votes`, { candidate_id: candidates[index].id });
  const as = await site.user("olga", "operator");
  const office = await site.open(t, `/console${path}/addresses`, { as });
  await office.getByText("No address is waiting for a decision.").waitFor();

  await vote(SCHOOL, 0);
  const phone = await site.open(t, path, { size: "phone", ...from(SCHOOL) });
  await press(phone, "Vote for Riverside");
  await phone.getByText("Your vote for Riverside is saved, but not counted yet.").waitFor();
  await voteBar(phone).getByText("awaits the organiser’s check").waitFor();
  await assertAccessible(phone);
  await screenshot(phone, "address-provisional");

  await vote("192.0.2.1", 2);
  await vote("192.0.2.2", 2);
  for (let i = 0; i < 4; i++) await vote(SCRIPT, 3);
  const rowOf = (text) => office.getByRole("row").filter({ hasText: text });
  await rowOf("Anchor × 4").getByText("3 provisional ballots").waitFor();
  await assertAccessible(office);
  await screenshot(office, "address-waiting");

  const doubt = "4 ballots are undecided. That could change place 1 in Café and place 1 in Bar.";
  await press(office, "Close voting");
  await office.getByRole("dialog").getByText(doubt).waitFor();
  await agree(office, "Close voting");
  await phone.reload();
  await phone.getByText(doubt).waitFor();
  const chinese = await site.open(t, path, { size: "phone", locale: "zh-CN" });
  await chinese.getByText("有 4 票待定。").waitFor();
  await screenshot(chinese, "address-undecided-zh");

  await rowOf("Riverside").getByRole("button", { name: "Allow" }).click();
  await agree(office, "Allow");
  await phone.getByText("Your vote is counted now.").waitFor();
  await cardOf(phone, "Riverside").getByText("1 vote", { exact: true }).waitFor();
  await phone.getByText("3 ballots are undecided. That could change place 1 in Bar.").waitFor();

  const total = (count) =>
    eventually(async () => assert.equal((await site.api("GET", path)).total, count));
  await rowOf("Riverside").waitFor({ state: "detached" });
  await office.getByLabel("Tick all").check();
  await press(office, "Block the ticked");
  await agree(office, "Block");
  await total(4);
  await rowOf("Blocked").getByRole("button", { name: "Remove" }).click();
  await agree(office, "Remove");
  await total(5);
  await office.goto(`/console${path}/audit`);
  await office.getByText("Removed the rule of the address").waitFor();
});

test("a rush tells a refused claimant what to do, and the operator lets them in", async (t) => {
  const plates = somePlates(3);
  const { path } = await openRush(site, plates, { per_address: 1 });
  await guestPosts(SCHOOL, `${path}/claims`, { plate: plates[0] });
  const phone = await site.open(t, path, { size: "phone", ...from(SCHOOL) });
  const claim = () => phone.getByRole("button", { name: plates[1] }).click();
  await claim();
  await phone.getByText("mobile data").first().waitFor();
  await screenshot(phone, "address-refused");

  const as = await site.user("oscar", "operator");
  const office = await site.open(t, `/console${path}`, { as, size: "phone" });
  await office.getByRole("link", { name: "Allow or block" }).click();
  await office.getByLabel("Tick all").check();
  await screenshot(office, "address-rush");
  await press(office, "Allow the ticked");
  await agree(office, "Allow");
  await claim();
  await eventually(async () => assert.equal((await site.api("GET", path)).counts.held, 2));

  await office.goto(`/console${path}/settings`);
  await office.getByLabel("People at one address").fill("");
  await press(office, "Save");
  await eventually(async () => assert.equal((await site.api("GET", path)).per_address, 5));
});

test("the console names the flag before publishing through a proxy that is not trusted", async (t) => {
  const { id } = await site.api("POST", "/contests", { title: "Behind two proxies" });
  const as = await site.user("otto", "operator");
  const office = await site.open(t, `/console/contests/${id}`, {
    as,
    ...from(`${SCHOOL}, 192.0.2.9`),
  });
  await office.getByRole("status").getByText("--trusted-proxies").waitFor();
  await office.getByRole("button", { name: "Publish" }).first().click();
  await office.getByRole("dialog").getByText("--trusted-proxies").waitFor();
});
