import { h, setText } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { loginUrl, navigate } from "../core/router.js";
import { member } from "../core/session.js";
import { retryLater } from "../core/timers.js";
import { del, get, put } from "../sdk/api.js";
import { isTemporary } from "../sdk/errors.js";
import { button } from "../ui/action.js";
import { icon } from "./icons.js";

const MOST_LOOKUPS = 200;

/** The posts that wait to hear whether the reader likes them. @type {[number, () => void][]} */
const unknown = [];

/** Posts that are drawn together are asked about together. @param {number} id @param {() => void} ifLiked */
function lookUp(id, ifLiked) {
  if (unknown.push([id, ifLiked]) > 1) return;
  setTimeout(() => {
    while (unknown.length) ask(unknown.splice(0, MOST_LOOKUPS));
  });
}

/** @param {typeof unknown} posts */
async function ask(posts, failures = 0) {
  try {
    const { liked } = await get("/likes", { query: { ids: posts.map(([id]) => id).join() } });
    for (const [id, ifLiked] of posts) if (liked.includes(id)) ifLiked();
  } catch (error) {
    if (!isTemporary(error)) return;
    retryLater(failures, () => ask(posts, failures + 1));
  }
}

/** The heart fills at the press. The server's next total replaces our guess at it. @param {Api.Post} post */
export function likeButton(post) {
  const total = h("span", { class: "numeric" });
  let [isLiked, isPressed, drawn] = [false, false, ""];

  function update(latest = post) {
    post = latest;
    if (drawn === `${post.likes} ${isLiked}`) return;
    drawn = `${post.likes} ${isLiked}`;
    setText(total, post.likes ? formatNumber(post.likes) : "");
    element.setAttribute("aria-pressed", String(isLiked));
    element.setAttribute("aria-label", t("feed.like", { count: post.likes }));
  }

  /** @param {AbortSignal} signal */
  async function toggle(signal) {
    if (!member()) return navigate(loginUrl());
    const [path, before] = [`/posts/${post.id}/like`, post.likes];
    [isLiked, isPressed] = [!isLiked, true];
    const guess = Math.max(0, before + (isLiked ? 1 : -1));
    post.likes = guess;
    update();
    try {
      await (isLiked ? put(path, undefined, { signal }) : del(path, { signal }));
    } catch (error) {
      isLiked = !isLiked;
      if (post.likes === guess) post.likes = before;
      update();
      throw error;
    }
  }

  const element = button([icon("like"), total], toggle, { class: "quiet feed-like" });
  if (post.likes && member()) {
    lookUp(post.id, () => {
      if (!isPressed) isLiked = true;
      update();
    });
  }
  return Object.assign(element, { update });
}
