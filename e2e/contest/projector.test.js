import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertLight,
  MOVING,
  press,
  screenshot,
  servePage,
  untilLive,
  useSite,
} from "../harness/index.js";
import { cardOf, NAMES, newContest, untilBars } from "./contests.js";

const site = useSite();
const [ADA, BO, CHEN, DARA] = NAMES;

test("projector, phone and export agree on votes cast up to the close, and ties share a rank", async (t) => {
  const contest = await newContest(site);
  await contest.vote(0, 2);
  const projector = await site.open(t, `${contest.path}/board?top=3`, {
    size: "projector",
    ...MOVING,
  });
  const phone = await site.open(t, contest.path, { size: "phone" });
  await untilBars(projector, [
    [1, ADA, 2],
    [2, BO, 0],
    [2, CHEN, 0],
  ]);
  await projector.getByText("Phones cannot reach this address.").waitFor();

  await Promise.all([contest.vote(1, 5), contest.vote(2, 5), contest.vote(3, 2)]);
  await site.api("POST", `${contest.path}/close`);
  const result = [
    [1, BO, 5],
    [1, CHEN, 5],
    [3, ADA, 2],
  ];
  await untilBars(projector, result);
  await projector.getByText("1 more shares rank 3.").waitFor();
  await projector.getByText("Voting closed").waitFor();
  assert.equal(await projector.locator(".contest-stat b").textContent(), "14");
  assert.equal(await projector.evaluate(() => document.documentElement.scrollHeight), 1080);
  await assertAccessible(projector);
  await assertLight(projector);
  await screenshot(projector, "contest-projector");

  await cardOf(phone, DARA).getByText("Rank 3").waitFor();
  await press(phone, "See results");
  const whole = [...result, [3, DARA, 2], [5, NAMES[4], 0]];
  await untilBars(phone, whole);
  await assertAccessible(phone);
  await assertLight(phone);
  const exported = (await site.api("GET", `${contest.path}/results.csv`))
    .trim()
    .split(/\r?\n/)
    .slice(1);
  assert.deepEqual(
    exported
      .map((line) => line.split(","))
      .map(([rank, , , name, , votes]) => [Number(rank), name, Number(votes)]),
    whole,
  );
});

test("a scoreboard says that it is loading until it has its leaders", async (t) => {
  const contest = await newContest(site, { names: [ADA] });
  let names;
  const before = (page) => {
    names = new Promise((resolve) => page.route("**/candidates?*", resolve, { times: 1 }));
  };
  const page = await site.open(t, `${contest.path}/board`, { before });
  const loading = page.locator(".contest-scoreboard").getByText("Loading");
  await loading.waitFor();
  await (await names).continue();
  await untilBars(page, [["–", ADA, 0]]);
  assert.equal(await loading.count(), 0);
});

test("hidden results reach no public page, even an operator's, until the reveal", async (t) => {
  const contest = await newContest(site, { results: "hidden" });
  const received = [];
  const before = (page) => {
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => received.push(payload)),
    );
    page.on("request", (request) => received.push(request.url()));
  };
  const options = { as: await site.user("olu", "operator"), insecure: true, before };
  const projector = await site.open(t, `${contest.path}/board?top=2`, {
    ...options,
    ...MOVING,
    size: "projector",
  });
  const phone = await site.open(t, `${contest.path}?sort=votes`, { ...options, size: "phone" });
  await Promise.all([untilLive(projector), untilLive(phone)]);
  await contest.vote(2, 3);
  await projector.locator(".contest-stat b", { hasText: "3" }).waitFor();
  await projector.getByText("The results are hidden").waitFor();
  await cardOf(phone, CHEN).getByText("Count hidden").waitFor();
  assert.equal(await phone.locator(".contest-card h3").first().textContent(), ADA);
  assert.deepEqual(
    received.filter((text) => /"tallies"|\/tallies|candidates\?.*sort=votes/.test(text)),
    [],
  );
  assert.equal(await projector.getByText("Phones cannot reach").count(), 0);
  await assertAccessible(projector);

  await site.api("PATCH", contest.path, { results: "live" });
  await untilBars(projector, [
    [1, CHEN, 3],
    [2, ADA, 0],
  ]);
  await cardOf(phone, CHEN).getByText("3 votes").waitFor();
  await site.api("PATCH", contest.path, { results: "hidden" });
  await untilBars(projector, []);
  await cardOf(phone, CHEN).getByText("Count hidden").waitFor();
});

test("a page of another origin shows the embedded scoreboard live", async (t) => {
  const contest = await newContest(site);
  const embed = `/embed${contest.path}?top=2`;
  const html = `<iframe src="${site.url}${embed}" width="100%" height="480"></iframe>`;

  const page = await site.open(t, embed, { size: "phone" });
  await untilBars(page, [
    ["–", ADA, 0],
    ["–", BO, 0],
  ]);
  await assertAccessible(page);
  await assertLight(page);
  await page.goto(await servePage(t, html));
  const frame = page.frameLocator("iframe");
  await untilLive(frame);
  await contest.vote(1);
  await untilBars(frame, [
    [1, BO, 1],
    [2, ADA, 0],
  ]);
});

test("on a phone, the scoreboard leads to the vote by a link, not a code to scan", async (t) => {
  const contest = await newContest(site);
  const page = await site.open(t, `${contest.path}/board`, { size: "phone" });
  const link = page.getByRole("link", { name: "Vote", exact: true });
  await link.waitFor();
  for (const [width, height, isPhone] of [
    [1080, 1920, false],
    [740, 360, true],
    [360, 740, true],
  ]) {
    await page.setViewportSize({ width, height });
    assert.equal(await link.isVisible(), isPhone, `the link at ${width} px`);
    assert.equal(await page.getByText("Scan to vote").isVisible(), !isPhone);
    if (isPhone) await link.tap({ trial: true });
    await screenshot(page, `contest-board-${width}`);
  }
  await link.tap();
  await page.getByText("1 vote left").waitFor();
});
