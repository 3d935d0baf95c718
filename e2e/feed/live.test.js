/** Open pages keep up with what others do. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { newContest } from "../contest/contests.js";
import { agree, button, eventually, press, untilAt, untilLive, useSite } from "../harness/index.js";
import { postMany } from "./posts.js";

const site = useSite();

test("the front page shows older posts when the newest are all deleted", async (t) => {
  const author = await site.user("prolific");
  await postMany(site, author, "note", 25);
  const page = await site.open(t, "/");
  await page.getByText("note 25").waitFor();
  for (let id = 25; id > 2; id--) await site.api("DELETE", `/posts/${id}`);
  await eventually(async () =>
    assert.deepEqual(await page.locator(".home-post-text").allTextContents(), ["note 2", "note 1"]),
  );
});

test("a profile's counts follow other people's follows", async (t) => {
  const [star, fan] = [await site.user("star"), await site.user("fan")];
  await postMany(site, star, "song", 1);
  const page = await site.open(t, `/people/${star.id}`);
  await untilLive(page);
  await site.api("PUT", `/users/${star.id}/follow`, undefined, fan);
  await page.getByRole("link", { name: /^1 Follower/ }).waitFor();
  await site.api("DELETE", `/users/${star.id}/follow`, undefined, fan);
  await page.getByRole("link", { name: /^0 Followers/ }).waitFor();
});

test("a page past the end of a list shows its last", async (t) => {
  await postMany(site, await site.user("listed"), "hello", 1);
  const page = await site.open(t, "/people?page=99");
  await page.getByRole("link", { name: "listed" }).waitFor();
  await untilAt(page, "/people");
});

async function reported(author, reader) {
  const { id } = await site.api("POST", "/posts", { content: `by ${author.username}` }, author);
  await site.api("POST", `/posts/${id}/reports`, { reason: "spam" }, reader);
}

test("the queue follows another operator's suspension, and both reasons are kept", async (t) => {
  const [troll, operator] = [await site.user("troll"), await site.user("mo", "operator")];
  await reported(troll, operator);
  const queue = await site.open(t, "/console/reports", { as: operator });
  const people = await site.open(t, "/console/people?q=troll", { as: operator });
  await press(queue, "Suspend");
  await queue.getByLabel("Reason").fill("the second reason");
  await site.api("PUT", `/users/${troll.id}/suspension`, { reason: "the first reason" });
  for (const page of [queue, people])
    await page.locator(".badge", { hasText: "Suspended" }).waitFor();
  await agree(queue, "Suspend");
  const { entries } = await site.api("GET", "/audit");
  assert.deepEqual(
    entries.slice(0, 2).map(({ details }) => details.reason),
    ["the second reason", "the first reason"],
  );
});

test("an operator is offered no Suspend on an admin or another operator", async (t) => {
  const operator = await site.user("junior", "operator");
  for (const role of ["admin", "operator"]) {
    const author = await site.user(`an_${role}`, role);
    await reported(author, operator);
    for (const path of ["/console/reports", `/people/${author.id}`]) {
      const page = await site.open(t, path, { as: operator });
      await page.getByText(`by ${author.username}`).waitFor();
      assert.equal(await button(page, "Suspend").count(), 0, path);
    }
  }
});

test("the console's overview follows its events", async (t) => {
  const { path } = await newContest(site);
  const page = await site.open(t, "/console", { as: await site.user("watcher", "operator") });
  await site.api("POST", `${path}/pause`);
  await page
    .getByRole("row", { name: /Voice of the Year/ })
    .getByText("Paused")
    .waitFor();
});

test("the longest name fits a phone wherever the feed shows it", async (t) => {
  const user = await site.user("W".repeat(64), "admin");
  await reported(user, await site.user("reader"));
  const paths = ["/", "/feed", "/people", `/people/${user.id}`, "/account", "/console/people"];
  const page = await site.open(t, "/", { as: user, size: "phone" });
  for (const path of [...paths, "/console/reports", "/console/audit"]) {
    await page.goto(path);
    await page.getByRole("main").getByText(user.username).first().waitFor();
    const overflowing = await page.evaluate((name) => {
      const texts = [...document.querySelectorAll("main *")].filter(
        (element) => !element.children.length && element.textContent.includes(name),
      );
      return texts.filter((element) => {
        const box = element.closest(".card, li, article, main").getBoundingClientRect();
        const isClipped = getComputedStyle(element).overflowX !== "visible";
        const spills = !isClipped && element.scrollWidth > element.clientWidth + 1;
        return (
          spills || element.getBoundingClientRect().right > Math.min(box.right, innerWidth) + 1
        );
      }).length;
    }, user.username);
    assert.equal(overflowing, 0, path);
  }
});
