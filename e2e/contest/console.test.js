import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  agree,
  assertAccessible,
  button,
  csv,
  holdAnswers,
  press,
  screenshot,
  untilSettled,
  useSite,
} from "../harness/index.js";
import { NAMES, newContest, untilBars, voteFor } from "./contests.js";

// Trusting this machine as a proxy lets ballots come from more than one address.
const site = useSite("--trusted-proxies", "127.0.0.1");
const operator = site.user("olu", "operator");
const [ADA, BO, CHEN] = NAMES;
const sample = (name) => fileURLToPath(new URL(`testdata/${name}`, import.meta.url));
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

async function check(page, text, name) {
  await page.getByText(text).first().waitFor();
  await assertAccessible(page);
  await screenshot(page, `contest-console-${name}`);
}

test("an organiser goes from an empty site to a closed contest and its final", async (t) => {
  const page = await site.open(t, "/console/contests", {
    as: await operator,
    timezoneId: "America/New_York",
  });
  await check(page, "No contests yet", "list");
  await follow(page, "New contest");
  await page.getByLabel("Title").fill("Spring Talent Night");
  await page.getByRole("radio", { name: /^Holders of a code/ }).check();
  await page.getByLabel("Time zone").selectOption("Asia/Shanghai");
  await page.getByLabel("Closes").fill("2099-03-01T10:00");
  await check(page, "You print the codes", "new");
  await press(page, "Create the draft");
  await check(page, "Get it ready", "steps");
  const path = new URL(page.url()).pathname.replace("/console", "");

  await follow(page, "Add candidates");
  const sheet = csv("name,occupation,photo", `${ADA},Singer,ada.png`, `${BO},Cellist,bo.png`);
  await page.getByLabel("Spreadsheet (CSV").setInputFiles(sheet);
  await check(page, "2 rows are ready.", "import");
  await press(page, "Import 2 rows");
  await follow(page, "Upload photos");
  await page.getByLabel("ZIP file").setInputFiles(sample("portraits.zip"));
  await press(page, "Upload");
  await page.getByText("1 candidate got a photo.").waitFor();
  await page.getByText("1 picture belongs to nobody").waitFor();
  await check(page, "The ZIP file has no picture of that name.", "photos");

  await follow(page, "Continue setting up");
  await follow(page, "Make codes");
  await page.getByLabel("How many").fill("13");
  await press(page, "Make the codes");
  await check(page, "Codes 1 to 13 are ready.", "codes");
  await follow(page, "Print these");
  await check(page, "twelve to a sheet", "slips");
  const sheets = (await page.pdf({ format: "Letter" }))
    .toString("latin1")
    .match(/\/Type \/Page\b/g);
  assert.equal(sheets.length, 2);
  const code = await page.locator(".typed-code").first().textContent();
  await follow(page, "Back to the console");
  await press(page, "Publish");
  await agree(page, "Publish");
  await page.getByText("The link and its QR code are on the Dashboard tab.").waitFor();

  await follow(page, "Settings");
  await page.getByLabel("Votes for each voter").fill("2");
  await press(page, "Save");
  await check(page, "Saved.", "settings");
  assert.equal(
    Date.parse((await site.api("GET", path)).closes_at),
    Date.parse("2099-03-01T02:00Z"),
  );

  await follow(page, "Dashboard");
  const phone = await site.open(t, `${path}#code=${code}`, { size: "phone" });
  await voteFor(phone, BO);
  await press(page, "Hide results");
  await phone.getByText("Count hidden").first().waitFor();
  await untilBars(page, [
    [1, BO, 1],
    [2, ADA, 0],
  ]);
  await page.locator(".event-audience .badge", { hasText: /\b1\b/ }).waitFor();
  await check(page, "Hidden from the public", "overview");
  await page.getByRole("button", { name: "Pause" }).dblclick();
  await phone.getByText("Voting is paused").waitFor();
  await untilSettled(page);
  await press(page, "Resume");
  await phone.getByText("1 vote left").waitFor();
  await press(page, "Close voting");
  await agree(page, "Close voting");
  await press(page, "Reveal results");
  await agree(page, "Reveal results");
  await phone.getByRole("button", { name: "See results" }).waitFor();

  await follow(page.getByRole("navigation", { name: "Contest" }), "Audit log");
  await page.getByText("Changed “Votes for each voter” from “1” to “2”.").waitFor();
  await check(page, "Revealed the results.", "audit");
  await follow(page, "Results");
  await check(page, "Cellist", "results");
  await press(page, "Start a final");
  await page.getByLabel("How many go through").fill("1");
  await page.getByText("1 finalist").waitFor();
  await agree(page, "Create the final");
  await page.getByRole("heading", { name: "Spring Talent Night: the final" }).waitFor();
  await page.getByText("1 candidate", { exact: true }).waitFor();
});

test("candidates are added, edited and disqualified from a phone while the vote runs", async (t) => {
  const contest = await newContest(site, { names: [ADA, BO] });
  await contest.vote(0);
  const page = await site.open(t, `/console${contest.path}/candidates`, {
    as: await operator,
    size: "phone",
  });
  await press(page, "Add a candidate");
  await page.getByLabel("Name", { exact: true }).fill(CHEN);
  const upload = page.getByLabel("Upload a photo");
  await upload.setInputFiles({
    name: "a.png",
    mimeType: "image/png",
    buffer: Buffer.from("words"),
  });
  await press(page, "Save");
  await page.getByText("This is not a JPEG").waitFor();
  await upload.setInputFiles(sample("portrait.png"));
  await agree(page, "Save");
  await press(page, `Edit: ${CHEN}`);
  await page.getByLabel("Occupation").fill("Pianist");
  await agree(page, "Save");

  await press(page, `Remove: ${ADA}`);
  await press(page, "Remove");
  await page.getByText("Candidates who have ballots cannot be removed.").waitFor();
  await agree(page, "Cancel");
  await press(page, `Disqualify: ${ADA}`);
  await page.getByLabel("Reason").fill("Mimed");
  await agree(page, "Disqualify");
  await check(page, "Disqualified", "candidates");
  const { candidates } = await site.api("GET", `${contest.path}/candidates`);
  assert.deepEqual(
    candidates.map(({ name, occupation, photo_url }) => [name, occupation, Boolean(photo_url)]),
    [
      [BO, "Singer", false],
      [CHEN, "Pianist", true],
    ],
  );
  await page.goto(`/console${contest.path}/audit?lang=zh`);
  await page.getByText("理由：Mimed").waitFor();
});

test("a bad photo, or a Cancel while one is sent, leaves the candidates as they were", async (t) => {
  const { path } = await newContest(site, { names: [ADA] });
  const page = await site.open(t, `/console${path}/candidates`, { as: await operator });
  const { version } = await site.api("GET", path);
  async function save(opener, photo) {
    await press(page, opener);
    await page.getByLabel("Name", { exact: true }).fill(CHEN);
    await page.getByLabel("Upload a photo").setInputFiles(photo);
    await press(page, "Save");
  }
  for (const opener of ["Add a candidate", `Edit: ${ADA}`]) {
    await save(opener, { name: "a.png", mimeType: "image/png", buffer: Buffer.from("words") });
    await page.getByText("This is not a JPEG").waitFor();
    await agree(page, "Cancel");
    assert.equal((await site.api("GET", path)).version, version, opener);
  }

  const uploads = await holdAnswers(page, "**/photos", () => true);
  await save("Add a candidate", sample("portrait.png"));
  await uploads.untilHeld(1);
  await agree(page, "Cancel");
  await uploads.release();
  await page.locator("button[aria-busy]").waitFor({ state: "detached" });
  assert.equal((await site.api("GET", path)).version, version);
});

test("a burst is found, voided with a reason, recounted and restored", async (t) => {
  const contest = await newContest(site, { names: [ADA, BO] });
  await contest.vote(0, 10);
  for (let i = 0; i < 30; i++) {
    const { token } = await site.guest();
    await fetch(`${site.url}/api/v1${contest.path}/votes`, {
      method: "POST",
      headers: {
        Authorization: `Bearer ${token}`,
        "Content-Type": "application/json",
        "X-Forwarded-For": "192.0.2.7",
      },
      body: JSON.stringify({ candidate_id: contest.ids[1] }),
    });
  }
  const projector = await site.open(t, `${contest.path}/board`, { size: "projector" });
  const page = await site.open(t, `/console${contest.path}/dispute`, { as: await operator });
  const busiest = page
    .getByRole("group", { name: "The busiest addresses" })
    .getByRole("row")
    .nth(1);
  await busiest.getByRole("button", { name: BO }).waitFor();
  await busiest.getByRole("button").first().click();
  await page.getByText("30 ballots", { exact: true }).waitFor();
  await page.reload();
  await press(page, "Void this selection");
  // The ten past the address's limit are provisional, and on no scoreboard.
  await page.getByText("Every scoreboard will drop by 20 votes.").waitFor();
  await page.getByLabel("Reason").fill("One script, thirty guests");
  await agree(page, "Void 30 ballots");
  await untilBars(projector, [
    [1, ADA, 10],
    [2, BO, 0],
  ]);
  await page.getByRole("button", { name: "Undo" }).waitFor();
  await press(page, "Recount now");
  await check(
    page,
    "The recount matches the scoreboard. Ballots: 40. Void: 30. Counted: 10.",
    "dispute",
  );

  const download = page.waitForEvent("download");
  await follow(page, "Ballots (CSV)");
  const rows = (await readFile(await (await download).path(), "utf8")).trim().split("\n");
  assert.equal(rows.length, 41);
  assert.equal(rows.filter((row) => row.includes("thirty guests")).length, 30);

  await press(page, "Undo");
  await agree(page, "Undo");
  await untilBars(projector, [
    [1, BO, 20],
    [2, ADA, 10],
  ]);
  await press(page, "Clear the selection");
  await page.getByText("40 ballots", { exact: true }).waitFor();
  await press(page, "Select ballots");
  await page.getByLabel("Candidate’s number").fill("1");
  await agree(page, "Select");
  await page.getByText("10 ballots", { exact: true }).waitFor();
  await site.api("PATCH", contest.path, {});
  await follow(page.getByRole("navigation", { name: "Contest" }), "Audit log");
  await page.getByText("Saved the settings as they were.").waitFor();
  await page.getByText("Voided 30 ballots: One script, thirty guests").waitFor();
});

test("an earlier search that is answered late does not bring back its pages", async (t) => {
  const names = [ADA, ...Array.from({ length: 60 }, (_, i) => `Choir ${i}`)];
  const { path } = await newContest(site, { names });
  const page = await site.open(t, `/console${path}/candidates`, { as: await operator });
  const answers = await holdAnswers(page, "**/candidates?*", ({ total }) => total === 60);
  const pages = page.getByRole("navigation", { name: "Pages" });
  await pages.waitFor();
  await page.getByRole("searchbox").fill("Choir");
  await answers.untilHeld(1);
  await page.getByRole("searchbox").fill(ADA);
  await pages.waitFor({ state: "hidden" });
  await answers.release();
  assert.equal(await pages.isVisible(), false);
});

test("trying again after a failure loads the page that was last asked for", async (t) => {
  const names = Array.from({ length: 60 }, (_, i) => `Choir ${i + 1}`);
  const { path } = await newContest(site, { names });
  const page = await site.open(t, `/console${path}/candidates`, { as: await operator });
  await press(page, "Next");
  await page.getByText("Choir 26").first().waitFor();
  const first = await holdAnswers(page, /[?&]page=1&/, () => true);
  // The page also tries again by itself, within a second.
  await page.route(/[?&]page=3&/, (route) => route.fulfill({ status: 500 }));
  await press(page, "Next");
  await button(page, "Try again").waitFor();
  await press(page, "Previous");
  await first.untilHeld(1);
  await press(page, "Try again");
  await first.untilHeld(2);
  await first.release();
  await page.getByText("Choir 25").first().waitFor();
  assert(await page.getByText("1 of 3").isVisible());
});
