import { loadExtra } from "../core/areas.js";
import { h, setText } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { formatAgo, formatTime } from "../core/time.js";
import { every } from "../core/timers.js";
import { button } from "../ui/action.js";
import { withLinks } from "../ui/inline-text.js";
import { avatar, profileLink } from "./avatar.js";
import { icon } from "./icons.js";
import { likeButton } from "./likes.js";
import { pictureGrid } from "./pictures.js";

/** In a list, a post with more lines than this is cut short. */
const MOST_LINES = 12;
const TIMES_EVERY_MS = 30_000;

/**
 * Its `update` shows the post's latest totals.
 * @param {Api.Post} post
 * @param {{onDeleted: () => void, whole?: boolean}} options
 */
export function postCard(post, { onDeleted, whole = false }) {
  const { id, user_id, username, created_at } = post;
  const href = `/posts/${id}`;
  const lines = post.content.trim().split(/\r\n|[\n\r\u2028\u2029]/);
  const isCut = !whole && lines.length > MOST_LINES;
  const text = lines.slice(0, isCut ? MOST_LINES : undefined).join("\n");
  const exact = formatTime(created_at);
  const when = h(
    "time",
    { datetime: created_at, title: exact },
    whole ? exact : formatAgo(created_at),
  );
  const menu = moreButton(t("feed.more", { name: username }), async () =>
    (await loadExtra("feed/extra/post-menu.js")).openMenu(post, onDeleted),
  );
  const replyCount = h("span", { class: "numeric" });
  const replies = h("a", { class: "button quiet", href }, icon("reply"), replyCount);
  const like = likeButton(post);
  const element = h(
    "article",
    { class: whole ? "feed-post feed-whole" : "feed-post", tabindex: -1 },
    avatar(user_id, username),
    h(
      "header",
      null,
      profileLink(user_id, username),
      h("a", { class: "feed-when hint", href }, when),
      menu,
    ),
    post.reply_to &&
      h(
        "a",
        { class: "feed-parent hint", href: `/posts/${post.reply_to}` },
        post.reply_to_username
          ? t("feed.replying", { name: post.reply_to_username })
          : t("feed.replying.erased"),
      ),
    text && h("p", { class: "feed-text", dir: "auto" }, withLinks(text)),
    isCut && h("a", { class: "feed-rest", href }, t("feed.rest")),
    post.pictures && pictureGrid(post.pictures),
    h("footer", null, replies, like),
  );

  let replied = -1;
  /** @param {Api.Post} latest */
  function update(latest) {
    like.update(latest);
    if (latest.replies === replied) return;
    replied = latest.replies;
    setText(replyCount, latest.replies ? formatNumber(latest.replies) : "");
    replies.setAttribute("aria-label", t("feed.replies", { count: latest.replies }));
  }
  update(post);
  return Object.assign(element, { update });
}

/** The three dots that open a menu. @param {string} label @param {() => unknown} open */
export const moreButton = (label, open) =>
  button("", open, { class: "quiet feed-more", "aria-label": label, "aria-haspopup": "dialog" });

/** Gives posts the totals of a live event, if it has any.
 * @param {{likes?: Record<number, number>, replies?: Record<number, number>}} event
 * @param {() => Api.Post[]} posts */
export function applyTotals({ likes, replies }, posts) {
  for (const post of likes || replies ? posts() : []) {
    post.likes = likes?.[post.id] ?? post.likes;
    post.replies = replies?.[post.id] ?? post.replies;
  }
}

/** @param {Element} list @param {AbortSignal} signal */
export function keepTimesFresh(list, signal) {
  function refresh() {
    for (const time of list.querySelectorAll("time")) setText(time, formatAgo(time.dateTime));
  }
  every(TIMES_EVERY_MS, refresh, signal);
}
