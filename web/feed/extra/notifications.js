import { watch } from "../../core/connection.js";
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatAgo, formatTime } from "../../core/time.js";
import { get, put } from "../../sdk/api.js";
import { logFault } from "../../sdk/errors.js";
import { button } from "../../ui/action.js";
import { keyedList } from "../../ui/list.js";
import { notice } from "../../ui/states.js";
import { view } from "../../ui/view.js";
import { avatar } from "../avatar.js";
import { icon } from "../icons.js";
import { layout } from "../layout.js";
import { nameOf } from "../person.js";
import { keepTimesFresh, moreButton, postCard } from "../post.js";
import { askToBlock } from "./blocks.js";
import { openChoices } from "./post-menu.js";

const PER_PAGE = 40;
// Where the names go in a sentence, which differs between languages.
const NAMES = "\0";

/** The replies, likes and follows that the reader got. Seeing them marks them as read.
 * @param {Page} page */
export default function notifications(page) {
  const { signal } = page;
  /** What was unread stays marked for this visit. @type {Set<number>} */
  const fresh = new Set();
  let [pages, newestUnread] = [1, 0];
  const list = h("div", { class: "feed-posts" });
  const older = button(t("feed.notifications.older"), readOn, { class: "quiet" });
  const all = h("div", null, list, h("div", { class: "feed-end" }, older));
  const drawItems = keyedList(list, {
    key: (/** @type {Api.FeedNotification} */ { type, post, people }) =>
      `${type} ${(post ?? people[0]).id}`,
    create: (item) => itemRow(item, () => source.refresh()),
    update(row, item) {
      row.update(item);
      row.classList.toggle("feed-unread", fresh.has(item.id));
    },
  });

  /** @param {AbortSignal} signal @returns {Promise<Api.FeedNotification[]>} */
  async function read(signal) {
    /** @type {Api.FeedNotification[]} */
    const items = [];
    for (let n = 0; n < pages && items.length === n * PER_PAGE; n++) {
      const query = { before: items.at(-1)?.id, limit: PER_PAGE };
      items.push(...(await get("/notifications", { query, signal })).notifications);
    }
    return items;
  }

  function readOn() {
    pages++;
    return source.reload();
  }

  /** @param {Api.FeedNotification[]} items */
  function draw(items) {
    for (const { id, unread } of items) if (unread) fresh.add(id);
    newestUnread = items[0]?.unread ? items[0].id : 0;
    markRead();
    drawItems(items);
    older.hidden = items.length < pages * PER_PAGE;
    if (items.length) return all;
    return notice({ title: t("feed.notifications.empty"), text: t("feed.notifications.advice") });
  }

  function markRead() {
    if (!newestUnread || document.hidden) return;
    put("/notifications/read", { through: newestUnread }, { signal }).catch(logFault);
    newestUnread = 0;
  }

  const region = h("div");
  const source = view(region, read, draw, signal);
  page.setTitle(t("feed.notifications"));
  layout(page, h("h1", null, t("feed.notifications")), region);
  watch("notifications", source.refresh, signal);
  document.addEventListener("visibilitychange", markRead, { signal });
  keepTimesFresh(list, signal);
  return source.ready;
}

/** @param {Api.FeedNotification} item @param {() => void} refresh */
function itemRow({ type, post }, refresh) {
  if (type === "reply" && post) {
    const card = postCard(post, { onDeleted: refresh });
    const update = (/** @type {Api.FeedNotification} */ item) =>
      item.post && card.update(item.post);
    return Object.assign(h("div", null, card), { update });
  }
  const row = h("article", { class: "feed-notification", "data-type": type });
  const update = (/** @type {Api.FeedNotification} */ item) =>
    redraw(row, [item.id, item.count, item.people], () => summary(item));
  return Object.assign(row, { update });
}

/** @param {Api.FeedNotification} item */
function summary({ type, people, count, post, created_at }) {
  const [before, after] = t(`feed.notified.${type}`, { names: NAMES }).split(NAMES);
  const others = count - people.length;
  const names = people.map(nameOf);
  const parts = others ? [...names, t("feed.notified.others", { count: others })] : names;
  const commas = t("feed.notified.comma");
  const joined = parts.map((part, i) => [
    i > 0 && (i < parts.length - 1 ? commas : t("feed.notified.and")),
    part,
  ]);
  const title = t("feed.notified.options");
  const choices = people.map((person) => ({
    label: t("feed.block.name", { name: person.username }),
    action: () => askToBlock(person),
  }));
  return [
    icon(type),
    h(
      "header",
      { class: "line tight" },
      people.map(({ id, username }) => avatar(id, username)),
      h(
        "time",
        { class: "feed-when hint", datetime: created_at, title: formatTime(created_at) },
        formatAgo(created_at),
      ),
      moreButton(title, () => openChoices(title, choices)),
    ),
    h("p", null, before, joined, after),
    post &&
      h(
        "a",
        { class: "feed-quote muted truncated", href: `/posts/${post.id}`, dir: "auto" },
        post.content || post.pictures?.[0].alt || t("feed.picture"),
      ),
  ];
}
