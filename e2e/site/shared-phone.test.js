/** A write that is still unanswered when a phone changes hands is not the next person's. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { NAMES, newContest } from "../contest/contests.js";
import { composerOf } from "../feed/posts.js";
import { button, eventually, press, submit, untilLive, useSite } from "../harness/index.js";
import { newRoom } from "../room/rooms.js";
import { heading, openRush } from "../rush/rushes.js";

const site = useSite("--rate-limits", "off");
const ROSTER = "id,name,code\n1,Ann,CODE-0001\n2,Bob,CODE-0002";
const signIn = (page, id) => submit(page, { "Your ID": `${id}`, "Access code": `CODE-000${id}` });

async function newTab(page, path) {
  const tab = await page.context().newPage();
  await tab.goto(path);
  return tab;
}

async function claimWithCodes(t, scan) {
  const { path } = await openRush(site, ["A1", "A2"], { entry: "codes" });
  await site.api("POST", `${path}/codes`, { count: 2 });
  const [first, second] = (await site.api("GET", `${path}/codes`)).codes;
  const page = await site.open(t, `${path}#code=${first.code}`);
  const entered = async () => (await page.request.get(`/api/v1${path}/me`)).json();
  // The second code's plate shows when it is in force.
  const as = await site.guest();
  await site.api("POST", `${path}/entries`, { code: second.code }, as);
  await site.api("POST", `${path}/claims`, { plate: "A2" }, as);
  return {
    page,
    control: button(page, "Claim A1"),
    route: "**/claims",
    async handOver() {
      await heading(await scan(page, `${path}#code=${second.code}`), "Held for you").waitFor();
      await site.api("DELETE", `${path}/holds/1`, undefined, as);
    },
    effects: async () => Number(Boolean((await entered()).hold)),
  };
}

// Each scene leaves a page one press away from a write, and says how the next person takes over.
const SCENES = {
  async "a vote, after signing out"(t) {
    const { path, total } = await newContest(site, { voters: "roster", votes_per_voter: 2 });
    await site.api("POST", `${path}/roster/import`, ROSTER);
    const page = await site.open(t, path, { size: "phone" });
    await press(page, "Enter code");
    await signIn(page, 1);
    await page.locator("dialog").waitFor({ state: "detached" });
    await press(page, `Vote for ${NAMES[1]}`);
    await page.getByText("1 vote left").waitFor();
    async function handOver() {
      await press(page, "My votes");
      await press(page.getByRole("dialog"), "Sign out");
      await page.locator("dialog").waitFor({ state: "detached" });
      await press(page, "Enter code");
      await signIn(page, 2);
      await page.getByText("2 votes left").waitFor();
    }
    const control = button(page, `Vote for ${NAMES[0]}`);
    return { page, control, route: "**/votes", handOver, effects: async () => (await total()) - 1 };
  },

  async "a question, after signing out"(t) {
    const { path } = await newRoom(site, { entry: "roster", approval: false });
    await site.api("POST", `${path}/roster/import`, ROSTER);
    const page = await site.open(t, path, { size: "phone" });
    await signIn(page, 1);
    await page.getByLabel("Ask a question").fill("Ann's question");
    async function handOver() {
      await press(page, "Sign out");
      await signIn(page, 2);
      await page.getByText("Signed in as Bob").waitFor();
    }
    const effects = async () => (await site.api("GET", `${path}/posts`)).posts.length;
    return { page, control: button(page, "Send"), route: "**/posts", handOver, effects };
  },

  "a claim, after a scan in the same tab": (t) =>
    claimWithCodes(t, (page, link) => page.goto(link).then(() => page)),

  "a claim, after a scan in another tab": (t) => claimWithCodes(t, newTab),

  async "a post, after another login"(t) {
    const [ann, bob] = [await site.user("ann"), await site.user("bob")];
    const page = await site.open(t, "/feed", { as: ann });
    await composerOf(page).fill("Ann's post");
    async function handOver() {
      const tab = await newTab(page, "/account");
      await press(tab, "Log out");
      await tab.getByRole("banner").getByRole("link", { name: "Log in" }).click();
      await submit(tab, { Username: bob.username, Password: bob.password });
      await page.getByRole("banner").getByText(bob.username).first().waitFor();
    }
    const effects = async () => (await site.api("GET", `/users/${bob.id}/posts`)).posts.length;
    return { page, control: button(page, "Post"), route: "**/api/v1/posts", handOver, effects };
  },
};

for (const [name, scene] of Object.entries(SCENES)) {
  test(`${name}, is not sent again as the next person`, async (t) => {
    const { page, control, route, handOver, effects } = await scene(t);
    await untilLive(page);
    // Every attempt hangs until the phone has changed hands, and then fails.
    const hanging = [];
    let isDown = true;
    await page.route(route, (attempt) =>
      isDown && attempt.request().method() === "POST" ? hanging.push(attempt) : attempt.continue(),
    );
    const pressed = await control.elementHandle();
    await control.click();
    await eventually(() => assert(hanging.length > 0));
    const told = page.getByText("an earlier one may have gone through").waitFor();
    told.catch(() => {});
    await handOver();
    isDown = false;
    for (const attempt of hanging) await attempt.abort();
    await eventually(async () => assert.equal(await pressed.getAttribute("aria-busy"), null));
    assert.equal(await effects(), 0);
    await told;
  });
}

test("a like that a scan has stopped does not stay lit", async (t) => {
  const room = await newRoom(site, { entry: "codes", approval: false });
  await site.api("POST", `${room.path}/codes`, { count: 2 });
  const [first, second] = (await site.api("GET", `${room.path}/codes`)).codes;
  const author = await site.guest();
  await site.api("POST", `${room.path}/entries`, { code: second.code }, author);
  await room.ask("Why?", "", author);
  const page = await site.open(t, `${room.path}#code=${first.code}`);
  await page.route("**/like", () => {});
  const heart = (pressed) => page.getByRole("button", { name: /^Like/, pressed });
  await heart(false).click();
  await heart(true).waitFor();
  await newTab(page, `${room.path}#code=${second.code}`);
  await page.locator(".room-like[aria-busy]").waitFor({ state: "detached" });
  assert.equal(await heart(false).count(), 1);
});
