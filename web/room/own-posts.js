/** What became of the visitor's own posts. */

import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/action.js";
import { confirmDialog } from "../ui/dialog.js";
import { keyedList } from "../ui/list.js";
import { announce } from "../ui/notify.js";
import { markOf, postCard } from "./card.js";

/** It shows only the newest until more are asked for, so that the room's own list stays near.
 * @param {import("./live-room.js").LiveRoom} live @param {import("./visitor.js").Visitor} visitor */
export function ownPosts(live, visitor) {
  const list = h("ol", { class: "stack tight" });
  const toggle = h("button", { type: "button", class: "quiet small", onclick: fold });
  const heading = h("div", { class: "row spread" }, h("h2", null, t("room.own")), toggle);
  const element = h("section", { class: "room-own", tabindex: -1 }, heading, list);
  let isFolded = true;

  /** @param {Api.RoomPost} post */
  const badgeOf = (post) =>
    (post.state === "shown" && markOf(post, live.event.current)) || post.state;

  /** @param {Api.RoomPost} post */
  const withdraw = ({ id }) =>
    confirmDialog({
      title: t("room.withdraw.ask"),
      text: t("room.withdraw.text"),
      submit: t("room.withdraw"),
      danger: true,
      onSubmit: (_, signal) => visitor.withdraw(id, signal),
    });

  const show = keyedList(list, {
    create: (/** @type {Api.RoomPost} */ post) =>
      postCard(
        post,
        badgeOf,
        button(t("room.withdraw"), () => withdraw(post), { class: "quiet small" }),
      ),
    update(card, post) {
      const was = card.dataset.mark;
      card.update(post);
      if (was && was !== card.dataset.mark)
        announce(t("room.own.now", { state: t(`room.is.${badgeOf(post)}`) }));
    },
  });

  function fold() {
    isFolded = !isFolded;
    draw();
  }

  function draw() {
    const posts = [...(visitor.me?.posts ?? [])].sort((a, b) => b.id - a.id);
    [element.hidden, toggle.hidden] = [!posts.length, posts.length < 2];
    setText(toggle, isFolded ? t("room.own.all", { count: posts.length }) : t("room.own.fewer"));
    show(isFolded ? posts.slice(0, 1) : posts);
  }
  visitor.onChange(draw);
  return element;
}
