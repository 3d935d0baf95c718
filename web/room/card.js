/** One post, as every page of a room shows it. */

import { h, redraw, setText, svg } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { formatAgo, formatTime } from "../core/time.js";
import { badge } from "../ui/parts.js";

const HEART =
  "M12 20.5C5 15.8 2.5 12.3 2.5 8.9A4.9 4.9 0 0 1 12 7a4.9 4.9 0 0 1 9.5 1.9c0 3.4-2.5 6.9-9.5 11.6z";

/** A heart and a number. */
export function likeCount() {
  const number = h("b", { class: "numeric" });
  const heart = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: HEART }),
  );
  const unit = h("span", { class: "sr-only" });
  const element = h("span", { class: "room-likes" }, heart, number, unit);
  /** @param {Api.RoomPost} post */
  function update({ likes }) {
    setText(number, formatNumber(likes));
    setText(unit, t("room.likes", { count: likes }));
  }
  return Object.assign(element, { update });
}

/** @param {Api.RoomPost} post */
export const authorOf = ({ name }) => name || t("room.anonymous");

/** Links stay text, since nobody is vouched for. @param {Api.RoomPost} post */
export const textOf = ({ content }) =>
  h("p", { class: "room-text", dir: "auto" }, content.trim().replace(/\n\s*\n/g, "\n"));

/** @type {Record<string, string>} */
const TONES = {
  current: "good pulse",
  pinned: "info",
  answered: "",
  waiting: "warn",
  shown: "good",
  rejected: "bad",
};

/** @param {Api.RoomPost} post @param {number} current The id of the current question. */
export const markOf = (post, current) =>
  post.id === current ? "current" : post.answered ? "answered" : post.pinned ? "pinned" : "";

/**
 * Its height never changes, so nothing below it moves.
 * @param {Api.RoomPost} post
 * @param {(post: Api.RoomPost) => string} badgeOf A mark or a state, or "".
 * @param {Child} controls
 * @param {(post: Api.RoomPost) => void} [updateControls]
 */
export function postCard(post, badgeOf, controls, updateControls) {
  const datetime = post.created_at;
  const when = h("time", { class: "truncated", datetime, title: formatTime(datetime) });
  const label = h("span");
  const about = h(
    "p",
    { class: "line tight room-about" },
    h("b", { class: "truncated", dir: "auto" }, authorOf(post)),
    when,
    label,
  );
  const element = h(
    "li",
    { class: "card room-post", tabindex: -1 },
    h("div", null, about, textOf(post)),
    controls,
  );
  /** @param {Api.RoomPost} post */
  function update(post) {
    const mark = badgeOf(post);
    element.dataset.mark = mark;
    setText(when, formatAgo(post.created_at));
    redraw(label, mark, () => mark && badge(TONES[mark], t(`room.is.${mark}`)));
    updateControls?.(post);
  }
  return Object.assign(element, { update });
}
