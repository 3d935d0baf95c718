import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { formatAgo, formatTime } from "../core/time.js";
import { button } from "../ui/action.js";
import { withLinks } from "../ui/links.js";
import { avatar } from "./avatar.js";
import { openMenu } from "./post-menu.js";

/** @typedef {import("../sdk/schema.js").Post} Post */

/** In a list, a post with more lines than this is cut short. */
const MOST_LINES = 12;
const TIMES_EVERY_MS = 30_000;

/**
 * @param {Post} post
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
  const menu = button("", () => openMenu(post, onDeleted), {
    class: "quiet feed-more",
    "aria-label": t("feed.more", { name: username }),
    "aria-haspopup": "dialog",
  });
  return h(
    "article",
    { class: whole ? "feed-post feed-whole" : "feed-post", tabindex: -1 },
    avatar(user_id, username),
    h(
      "header",
      null,
      h("a", { class: "feed-name", href: `/people/${user_id}`, dir: "auto" }, username),
      h("a", { class: "feed-when", href }, when),
      menu,
    ),
    h("p", { class: "feed-text", dir: "auto" }, withLinks(text)),
    isCut && h("a", { class: "feed-rest", href }, t("feed.rest")),
  );
}

/** @param {Element} list @param {AbortSignal} signal */
export function keepTimesFresh(list, signal) {
  const timer = setInterval(() => {
    for (const time of list.querySelectorAll("time")) setText(time, formatAgo(time.dateTime));
  }, TIMES_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
