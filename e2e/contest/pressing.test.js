/** One press of Vote is one ballot, or says why it is none. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agree,
  button,
  press,
  readSingly,
  stopClock,
  untilSettled,
  useSite,
} from "../harness/index.js";
import { NAMES, newContest, voteBar, voteFor } from "./contests.js";

const site = useSite();
const [ADA, BO, CHEN, DARA] = NAMES;
const THREE = { votes_per_voter: 3, votes_per_candidate: 3 };
const counted = (page) => page.getByText(`Your vote for ${ADA} is counted.`);

/** Presses a button for a vote that the server takes, and whose answer never comes. */
async function voteUnanswered(page, name) {
  const lose = async (route) => {
    await route.fetch();
    await route.fulfill({ status: 500, json: { error: { code: "internal" } } });
  };
  await page.route("**/votes", lose, { times: 1 });
  const pressed = await button(page, name).elementHandle();
  await pressed.click();
  await page.waitForFunction((control) => !control.hasAttribute("aria-busy"), pressed);
}

test("a double tap spends one vote, however soon the first tap is answered", async (t) => {
  const contest = await newContest(site, THREE);
  const page = await site.open(t, contest.path, { size: "phone" });
  await voteBar(page).getByText("3 votes left").waitFor();
  // With the page's clock stopped, the second tap follows at once even on a slow machine.
  await stopClock(page, 5_000);
  const { x, y, width, height } = await button(page, `Vote for ${ADA}`).boundingBox();
  const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
  await tap();
  await counted(page).waitFor();
  await page.clock.runFor(250);
  await tap();
  await page.clock.resume();
  await voteFor(page, BO);
  await voteBar(page).getByText("1 vote left").waitFor();
  assert.equal(await contest.total(), 2);
});

test("after a lost answer, each Vote again is a new ballot", async (t) => {
  const contest = await newContest(site, THREE);
  const page = await site.open(t, contest.path);
  await voteUnanswered(page, `Vote for ${ADA}`);
  await voteBar(page).getByText("2 votes left").waitFor();
  await voteUnanswered(page, `Vote again for ${ADA}`);
  await voteBar(page).getByText("1 vote left").waitFor();
  await press(page, `Vote again for ${ADA}`);
  // The earlier votes' toast may still be there, so it tells nothing of this one.
  await voteBar(page).getByText("No votes left").waitFor();
  await counted(page).waitFor();
  assert.equal(await contest.total(), 3);
});

test("a vote just after midnight is no repeat of one whose answer was lost just before", async (t) => {
  const contest = await newContest(site, { ...THREE, period: "day", time_zone: "UTC" });
  const before = async (page) => {
    await page.clock.install();
    await readSingly(page);
    await page.route("**/me", (route) => route.fulfill({ status: 500 }));
    await page.route("**/api/v1/session", async (route) => {
      const session = await (await route.fetch()).json();
      await route.fulfill({ json: { ...session, now: "2031-05-01T23:50:00Z" } });
    });
  };
  const page = await site.open(t, contest.path, { as: await site.guest(), before });
  await voteUnanswered(page, `Vote for ${ADA}`);
  await page.clock.fastForward("15:00");
  await voteFor(page, ADA);
  assert.equal(await contest.total(), 2);
});

test("a grey Vote button, and a refusal, name what stands in the way", async (t) => {
  const contest = await newContest(site, { votes_per_voter: 3, period: "day" });
  const guest = await site.guest();
  const page = await site.open(t, contest.path, { as: guest });
  async function tapGrey(name, reason) {
    await button(page, name).and(page.locator("[aria-disabled=true]")).click({ force: true });
    await page.locator(".toast", { hasText: reason }).waitFor();
  }
  await voteFor(page, ADA);
  await untilSettled(page);
  await tapGrey(`Voted for ${ADA}`, "only one of your votes a day");

  await site.api("POST", `${contest.path}/pause`);
  await tapGrey(`Vote for ${BO}`, "The organisers have paused the vote.");
  await site.api("POST", `${contest.path}/open`);
  for (const candidate_id of contest.ids.slice(1, 3)) {
    await site.api("POST", `${contest.path}/votes`, { candidate_id }, guest);
  }
  await press(page, `Vote for ${DARA}`);
  await page.getByText("You have used all 3 of today’s votes.").waitFor();
  await button(page, `Voted for ${CHEN}`).waitFor();
  assert.equal(await contest.total(), 3);
});

test("after wrong digits the same dialog casts the vote, and its Cancel stops one", async (t) => {
  const contest = await newContest(site, { ...THREE, captcha: "image" });
  const page = await site.open(t, contest.path);
  const digits = page.getByLabel("Type the digits");
  await press(page, `Vote for ${BO}`);
  await digits.fill("1");
  await page.context().setOffline(true);
  const failed = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/votes"));
  await press(page, "Confirm");
  await failed;
  await agree(page, "Cancel");
  await page.context().setOffline(false);
  await page.locator(".contest-card button[aria-busy]").waitFor({ state: "detached" });

  await press(page, `Vote for ${ADA}`);
  await digits.fill("1");
  await press(page, "Confirm");
  await page.getByRole("dialog").getByText("The check did not pass.").waitFor();
  // A test cannot read the picture, so the server is made to take any digits.
  await site.api("PATCH", contest.path, { captcha: "none" });
  await digits.fill("2");
  await agree(page, "Confirm");
  await counted(page).waitFor();
  assert.equal(await contest.total(), 1);
});
