import { test } from "node:test";
import { press, screenshot, untilLive, useSite } from "../harness/index.js";
import { cardOf, NAMES, newContest, voteFor } from "./contests.js";

const site = useSite();
const [ADA] = NAMES;
const voteBar = (page) => page.getByRole("region", { name: "Your ballot" });

test("a voter is told of a void, its undoing and a disqualification as they happen", async (t) => {
  const { path, ids } = await newContest(site, { results: "hidden" });
  const page = await site.open(t, path, { size: "phone" });
  await voteFor(page, ADA);
  await untilLive(page);

  await site.api("POST", `${path}/voids`, { ids: [1], reason: "A script" });
  await voteBar(page).getByText("1 of your votes was voided").waitFor();
  await cardOf(page, ADA).getByText("Voided").waitFor();
  await screenshot(page, "contest-voided");
  await press(page, "My votes");
  const choices = page.getByRole("dialog");
  await choices.getByText("1 voided").waitFor();

  await site.api("DELETE", `${path}/voids/1`);
  await choices.getByText("1 vote", { exact: true }).waitFor();
  await press(page, "Close");
  await voteBar(page).getByText(`You chose ${ADA}.`).waitFor();

  await site.api("PATCH", `${path}/candidates/${ids[0]}`, { disqualified: true });
  await voteBar(page).getByText("A candidate you chose is out of the contest.").waitFor();
});

test("a browser that voted while logged in has no vote after logging out", async (t) => {
  const { path } = await newContest(site);
  const page = await site.open(t, path, { as: await site.user("ada") });
  await voteFor(page, ADA);
  await page.evaluate(() => fetch("/api/v1/sessions/current", { method: "DELETE" }));
  await page.reload();
  await page.getByRole("link", { name: "Log in" }).waitFor();
  await voteBar(page).getByText("No votes left").waitFor();
});

test("the ballots' filter takes what the pages print", async (t) => {
  const { path, vote } = await newContest(site);
  await vote(1, 3);
  const [{ address, voter }] = (await site.api("GET", `${path}/ballots`)).ballots;
  const page = await site.open(t, `/console${path}/dispute`, {
    as: await site.user("clerk", "operator"),
  });
  await press(page, "Select ballots");
  const filter = page.getByRole("dialog");
  await filter.getByLabel("Candidate’s number").fill("No. 2");
  await filter.getByLabel("Address").fill(address.slice(0, 8));
  await filter.getByLabel("Voter").fill(voter.slice(0, 14));
  await filter.getByRole("button", { name: "Select" }).click();
  await page.getByText("1 ballot", { exact: true }).waitFor();
});
