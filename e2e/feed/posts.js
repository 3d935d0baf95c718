import assert from "node:assert/strict";
import { eventually } from "../harness/index.js";

export const shownPosts = (page) => page.locator("article .feed-text").allTextContents();

export const untilShown = (page, texts) =>
  eventually(async () => assert.deepEqual(await shownPosts(page), texts));

export const composerOf = (page) => page.getByRole("textbox", { name: "New post" });

/** Posts "PREFIX 1" to "PREFIX count", and returns the texts as a timeline has them. */
export async function postMany(site, author, prefix, count) {
  const texts = Array.from({ length: count }, (_, i) => `${prefix} ${i + 1}`);
  for (const content of texts) await site.api("POST", "/posts", { content }, author);
  return texts.reverse();
}

/** Picks an action from the menu of the post with a text. */
export async function chooseFor(page, text, action) {
  const post = page.locator("article", { hasText: text });
  await post.getByRole("button", { name: /^Options/ }).click();
  await page.getByRole("dialog").getByRole("button", { name: action }).click();
}
