import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { newContest, voteFor } from "../contest/contests.js";
import {
  agree,
  assertAccessible,
  press,
  screenshot,
  untilAt,
  untilLive,
  useSite,
} from "../harness/index.js";

const site = useSite();
const dialog = (page) => page.getByRole("dialog");
const statusOf = (path) =>
  site.api("GET", path).then(
    () => 200,
    ({ status }) => status,
  );

async function download(page) {
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download my data" }).click();
  return JSON.parse(await readFile(await (await saved).path(), "utf8"));
}

test("an operator deletes an event by its title, and an open page says that it is gone", async (t) => {
  const contest = await newContest(site);
  await contest.vote(0);
  const phone = await site.open(t, contest.path, { size: "phone" });
  await untilLive(phone);
  const as = await site.user("olga", "operator");
  const office = await site.open(t, `/console${contest.path}/settings`, { as });
  await screenshot(office, "erasure-settings");
  await press(office, "Delete the event");
  await dialog(office).getByText("Backups, exports").waitFor();
  await office.getByLabel("Type the title to confirm").fill("Voice");
  await press(dialog(office), "Delete for good");
  await dialog(office).getByText("That is not the title.").waitFor();
  await assertAccessible(office);
  await screenshot(office, "erasure-delete");
  await office.getByLabel("Type the title to confirm").fill("voice of the year");
  await agree(office, "Delete for good");

  await untilAt(office, "/console/contests");
  await office.getByText("“Voice of the Year” is deleted.").waitFor();
  await screenshot(office, "erasure-deleted");
  await phone.getByRole("heading", { name: "Nothing here" }).waitFor();
  await office.goto("/console/audit");
  await office.getByText(`Deleted contest ${contest.id}`).waitFor();
});

test("an operator erases one person of a roster, a submission, and then everyone", async (t) => {
  const { path } = await newContest(site, { voters: "roster", submissions: true });
  await site.api("POST", `${path}/roster/import`, "person,name\n1001,Ann Lee\n1002,Bob Wu\n");
  const entry = { name: "Old Street", contact: "555 0100", consent: true };
  const { id } = await site.api("POST", `${path}/submissions`, entry, await site.guest());
  await site.api("POST", `${path}/submissions/${id}/approve`);
  const as = await site.user("oscar", "operator");
  const office = await site.open(t, `/console${path}/roster`, { as });
  await screenshot(office, "erasure-roster");
  await office.getByRole("row", { name: "Ann Lee" }).getByRole("button", { name: "Erase" }).click();
  await agree(office, "Erase for good");
  await office.getByText("Ann Lee").waitFor({ state: "detached" });

  await office.goto(`/console${path}/submissions?state=approved`);
  await office.getByText("555 0100").waitFor();
  await office.getByRole("button", { name: "Erase" }).click();
  await agree(office, "Erase for good");
  await office.getByText("555 0100").waitFor({ state: "detached" });

  await site.api("POST", `${path}/close`);
  const chinese = await site.open(t, `/console${path}/settings`, {
    as,
    size: "phone",
    locale: "zh-CN",
  });
  await press(chinese, "清除参与者信息");
  await chinese.getByLabel("输入活动标题以确认").fill("Voice of the Year");
  await screenshot(chinese, "erasure-people-zh");
  await agree(chinese, "永久清除");
  assert.equal((await site.api("GET", `${path}/roster`)).total, 0);
  await office.goto(`/console${path}/audit`);
  for (const line of ["Erased all its people", "Erased submission", "Erased a person"])
    await office.getByText(line).waitFor();
});

test("a member renames, downloads and erases their account, and a guest downloads too", async (t) => {
  const contest = await newContest(site, { title: "Another vote" });
  const guest = await site.open(t, contest.path, { size: "phone" });
  await voteFor(guest, "Ada Okafor");
  await guest.getByRole("link", { name: "Your data" }).click();
  assert.equal((await download(guest)).events[0].records.ballots[0].candidate, "Ada Okafor");
  await assertAccessible(guest);
  await screenshot(guest, "erasure-guest");

  const ann = await site.user("ann");
  await site.api("POST", "/posts", { content: "Hello" }, ann);
  const page = await site.open(t, "/account", { as: ann, size: "phone" });
  await page.getByLabel("New username").fill("anna");
  await press(page, "Change username");
  await page.getByRole("heading", { name: "anna" }).waitFor();
  await page.getByRole("banner").getByRole("link", { name: "anna" }).waitFor();
  const { account, feed } = await download(page);
  assert.deepEqual([account.username, feed.posts[0].content], ["anna", "Hello"]);
  await assertAccessible(page);
  await screenshot(page, "erasure-account");

  await press(page, "Erase my account");
  await page.getByLabel("Type the name to confirm").fill("ann");
  assert.doesNotMatch(await dialog(page).innerText(), /If you log in again/);
  await press(dialog(page), "Erase for good");
  await dialog(page).getByText("That is not the name.").waitFor();
  await screenshot(page, "erasure-own");
  await page.getByLabel("Type the name to confirm").fill("Anna");
  await agree(page, "Erase for good");
  await page.getByText("Your account is erased.").waitFor();
  await untilAt(page, "/");
  await screenshot(page, "erasure-erased");
  assert.equal(await statusOf(`/users/${ann.id}`), 404);
});

test("an admin renames and erases someone else", async (t) => {
  const [as, bob] = [await site.user("root", "admin"), await site.user("bob")];
  const office = await site.open(t, "/console/people?q=bob", { as, size: "phone" });
  await press(office, "Rename");
  await office.getByLabel("New username").fill("bobby");
  await agree(office, "Save");
  await office.getByRole("link", { name: "bobby" }).waitFor();
  await screenshot(office, "erasure-people");
  await press(office, "Erase");
  await office.getByLabel("Type the name to confirm").fill("bobby");
  await agree(office, "Erase for good");
  await office.getByRole("link", { name: "bobby" }).waitFor({ state: "detached" });
  await office.goto("/console/audit");
  await office.getByText(`Erased account ${bob.id}`, { exact: true }).waitFor();
});
