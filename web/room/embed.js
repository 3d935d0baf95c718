/** The top posts, for other sites to frame. */

import { fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { byline } from "../ui/brand.js";
import { keyedList } from "../ui/list.js";
import { numberIn } from "../ui/paged.js";
import { likeCount, markOf, postCard } from "./card.js";
import { loadRoom, PAGE_SIZE } from "./live-room.js";
import { statusLine } from "./status.js";

const USUAL_ROWS = 5;

/** @param {Page} page */
export default async function embed(page) {
  const live = await loadRoom(page);
  const rows = numberIn(page.query, "top", USUAL_ROWS, PAGE_SIZE);
  const title = h("h1");
  const list = h("ol", { class: "stack tight" });
  const total = h("span", { class: "muted" });
  const link = h("a", { class: "button primary small", href: live.path, target: "_blank" });
  const show = keyedList(list, {
    create(/** @type {Api.RoomPost} */ post) {
      const count = likeCount();
      return postCard(post, (post) => markOf(post, live.event.current), count, count.update);
    },
    update: (card, post) => card.update(post),
  });
  live.onChange(() => {
    const { event, current } = live;
    page.setTitle(event.title);
    setText(title, event.title);
    setText(total, t("room.total", { count: event.shown }));
    setText(link, t(event.state === "open" ? "room.join" : "room.read"));
    show([...new Set([...(current ? [current] : []), ...live.listed])].slice(0, rows));
  });
  const footer = h("p", { class: "row spread" }, total, link);
  page.root.classList.add("room-embed");
  fill(page.root, byline(page.signal), title, statusLine(live), footer, list);
}
