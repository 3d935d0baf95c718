/** The moderators' page: what waits, beside what is shown. */

import { h, setText } from "../../core/dom.js";
import { formatNumber, t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { get } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { announce } from "../../ui/notify.js";
import { row } from "../../ui/parts.js";
import { likeCount, markOf, postCard } from "../card.js";
import { shownPosts } from "../shown-posts.js";
import { steadyList } from "../steady-list.js";
import { decide, mark, silence } from "./acts.js";
import { focusCard, followKeys, neighbourOf, withKey } from "./keys.js";

/** @import { LiveRoom } from "../live-room.js" */

const LISTED = 100;

/** @param {Page} page @param {import("./kind.js").RoomConsole} live */
export default async function queue(page, live) {
  const waiting = waitingPosts(live);
  const shown = shownPosts(live, (post) => shownCard(post, live), live.onChange);
  page.root.append(
    followKeys([waiting.list, shown.list], page.signal),
    h(
      "div",
      { class: "stack room-queue" },
      column(live, "waiting", waiting),
      column(live, "shown", shown),
    ),
  );
  await waiting.ready;
}

/** @param {LiveRoom} live @param {"waiting" | "shown"} name @param {HTMLElement} content */
function column(live, name, content) {
  const count = h("span", { class: "muted numeric" });
  live.onChange(() => setText(count, formatNumber(live.event[name] ?? 0)));
  return h("section", null, h("h2", null, t(`room.column.${name}`), " ", count), content);
}

/** @param {string} name @param {string} key @param {Run} run */
const keyButton = (name, key, run, look = "") =>
  withKey(button(t(`room.do.${name}`), run, { class: `small ${look}` }), key, run);

/** The oldest come first, so a new one moves nothing. @param {LiveRoom} live */
function waitingPosts(live) {
  const empty = h("p", { class: "room-none muted" });
  const list = steadyList(
    { label: t("room.column.waiting"), goneText: t("room.queue.gone"), create },
    live.signal,
  );
  /** @type {Api.RoomPost[]} */
  let posts = [];

  /** @param {Api.RoomPost[]} latest */
  function draw(latest) {
    posts = latest;
    list.show(posts);
    empty.hidden = list.childElementCount > 0;
  }
  const query = { state: "waiting", sort: "old", per_page: LISTED };
  const reader = resource((signal) => get(`${live.path}/posts`, { query, signal }), {
    signal: live.signal,
    onData: (page) => draw(page.posts),
  });
  live.onQueue(reader.refresh);
  live.onChange(() => setText(empty, t(`room.queue.empty.${live.event.approval}`)));

  /** @param {Api.RoomPost} post */
  function create(post) {
    /** After the moderator's own act the post goes at once, and the next takes the focus.
     * @param {Run} act @returns {Run} */
    const thenNext = (act) => async (signal) => {
      await act(signal);
      const hadFocus = card.contains(document.activeElement);
      reader.accept({ posts: posts.filter(({ id }) => id !== post.id) });
      const next = neighbourOf(card, 1) ?? neighbourOf(card, -1);
      list.settle();
      draw(posts);
      if (hadFocus) focusCard(next ?? list);
    };
    /** @param {"approve" | "reject"} act */
    const decision = (act) =>
      thenNext((signal) =>
        decide(live, post, act, signal).then(() => announce(t(`room.done.${act}`))),
      );
    /** @type {Run} */
    const stop = (signal) => silence(live, post, signal).then(reader.reload);
    const controls = h(
      "div",
      { class: "row room-acts" },
      keyButton("approve", "A", decision("approve"), "primary"),
      keyButton("reject", "R", decision("reject")),
      keyButton("silence", "S", thenNext(stop), "quiet"),
    );
    const card = postCard(post, () => "", controls);
    return card;
  }
  return Object.assign(h("div", { class: "room-waiting" }, list, empty), {
    list,
    ready: reader.ready,
  });
}

/** @param {Api.RoomPost} first @param {LiveRoom} live */
function shownCard(first, live) {
  let post = first;
  const marksOf = () => ({
    current: post.id === live.event.current,
    answered: post.answered,
    pinned: post.pinned,
  });
  const toggles = /** @type {const} */ ([
    ["current", "C"],
    ["answered", "D"],
    ["pinned", "P"],
  ]).map(([name, key]) => ({
    name,
    control: keyButton(name, key, (signal) =>
      mark(live, post, { [name]: !marksOf()[name] }, signal),
    ),
  }));
  const count = likeCount();
  const controls = h(
    "div",
    { class: "row room-acts" },
    toggles.map(({ control }) => control),
    row(
      keyButton("remove", "R", (signal) => decide(live, post, "reject", signal), "quiet"),
      keyButton("silence", "S", (signal) => silence(live, post, signal), "quiet"),
    ),
  );
  /** @param {Api.RoomPost} latest */
  function update(latest) {
    post = latest;
    count.update(post);
    for (const { name, control } of toggles)
      control.setAttribute("aria-pressed", String(marksOf()[name]));
  }
  return postCard(post, (post) => markOf(post, live.event.current), [count, controls], update);
}
