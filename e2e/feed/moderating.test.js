import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, screenshot, useSite } from "../harness/index.js";
import { chooseFor, postMany, untilShown } from "./posts.js";

const site = useSite();
const inDialog = (page, name) => page.getByRole("dialog").getByRole("button", { name });

test("a report reaches a moderator, whose every act is in the audit log", async (t) => {
  const [ada, troll] = [await site.user("ada"), await site.user("troll")];
  const moderator = await site.user("mo", "operator");
  await postMany(site, troll, "rant", 2);
  const queue = await site.open(t, "/console/reports", { as: moderator });
  await queue.getByText("No reports are waiting").waitFor();

  const feed = await site.open(t, "/feed", { as: ada, size: "phone" });
  await chooseFor(feed, "rant 2", "Report");
  await feed.getByLabel("Reason").selectOption("Abuse or harassment");
  await feed.getByLabel("Anything to add?").fill("<b>Rude</b>");
  await assertAccessible(feed);
  await screenshot(feed, "feed-report");
  await inDialog(feed, "Send report").click();
  await feed.getByText("A moderator will look at it.").waitFor();
  await queue.getByText("<b>Rude</b>").waitFor();
  await site.api("POST", "/posts/1/reports", { reason: "spam" }, ada);
  await untilShown(queue, ["rant 2", "rant 1"]);
  await assertAccessible(queue);
  await screenshot(queue, "feed-queue");
  await queue.getByRole("link", { name: "Overview" }).click();
  await queue.getByText("2 reported posts are waiting.").waitFor();
  await queue.getByRole("link", { name: "See the reports" }).click();
  await untilShown(queue, ["rant 2", "rant 1"]);

  await queue.getByRole("button", { name: "Dismiss" }).last().click();
  await untilShown(queue, ["rant 2"]);
  await queue.getByRole("button", { name: "Suspend" }).click();
  await inDialog(queue, "Suspend").click();
  await queue.getByRole("button", { name: "Restore" }).waitFor();
  await assert.rejects(postMany(site, troll, "more", 1), { status: 401 });
  await queue.getByRole("button", { name: "Delete post" }).click();
  await inDialog(queue, "Delete").click();
  await queue.getByText("No reports are waiting").waitFor();
  await untilShown(feed, ["rant 1"]);

  await queue.getByRole("link", { name: "Audit log" }).click();
  await queue.getByRole("link", { name: "Suspended troll" }).click();
  await queue.getByRole("button", { name: "Restore" }).click();
  await queue.getByRole("button", { name: "Suspend" }).waitFor();
  await queue.goBack();
  await queue.getByText("Restored troll").waitFor();
  assert.deepEqual(await queue.locator(".feed-audit p:first-child").allTextContents(), [
    "Restored troll",
    "Deleted post 2 by troll",
    "Suspended troll",
    "Dismissed the reports of post 1 by troll",
    "Made mo an operator",
  ]);
  await assertAccessible(queue);
  await screenshot(queue, "feed-audit");
});

test("a Chinese reader is refused in Chinese", async (t) => {
  const [author, reader] = [await site.user("作者"), await site.user("读者")];
  const { id } = await site.api("POST", "/posts", { content: "你好" }, author);
  await site.api("POST", `/posts/${id}/reports`, { reason: "other" }, reader);
  const page = await site.open(t, `/posts/${id}`, { as: reader, locale: "zh-CN", size: "phone" });
  await page.getByRole("button", { name: "更多操作" }).click();
  await inDialog(page, "举报").click();
  await page.getByLabel("原因").selectOption("垃圾信息");
  await inDialog(page, "提交举报").click();
  await page.getByText("你已经举报过这条帖子。").waitFor();
});
