/** The crowd's page. The place to write is drawn as soon as the room is read, and the rest follows. */

import { fill, h, redraw } from "../core/dom.js";
import { hasDuty } from "../core/duty.js";
import { t } from "../core/i18n.js";
import { reload } from "../core/router.js";
import { button, disable } from "../ui/action.js";
import { about, cover } from "../ui/cover.js";
import { toast } from "../ui/notify.js";
import { stack } from "../ui/parts.js";
import { enterByLink, needsCode } from "../ui/sign-in.js";
import { likeCount, markOf, postCard, textOf } from "./card.js";
import { composer } from "./composer.js";
import { loadRoom } from "./live-room.js";
import { ownPosts } from "./own-posts.js";
import { shownPosts } from "./shown-posts.js";
import { statusLine } from "./status.js";
import { Visitor } from "./visitor.js";

/** @import { LiveRoom } from "./live-room.js" */

/** @param {Page} page */
export default async function roomPage(page) {
  const live = await loadRoom(page);
  const visitor = new Visitor(live);
  await enterByLink(live.event.entry, (shown, signal) => visitor.enter(shown, signal), page.signal);
  if (needsCode(live.event.entry)) await visitor.ready;

  const [top, description] = [cover(h("h1"), statusLine(live)), about()];
  const admission = () => [live.event.entry, live.event.email_domains, live.event.captcha].join();
  const admitted = admission();
  live.onChange(() => {
    if (admission() !== admitted) return reload();
    page.setTitle(live.event.title);
    top.update(live.event);
    description.update(live.event);
  });
  const posts = shownPosts(live, (post) => likeable(post, live, visitor), visitor.onChange);
  const manage =
    hasDuty("moderate", live.path) &&
    h("a", { href: `/console${live.path}/queue` }, t("room.manage"));
  const own = stack(composer(live, visitor), ownPosts(live, visitor), description, manage);
  const columns = h("div", { class: "stack room-columns" }, own, posts);
  fill(page.root, top, columns, currentQuestion(live));
  warnOfProvisional(visitor);
}

/** @param {Api.RoomPost} post @param {LiveRoom} live @param {Visitor} visitor */
function likeable(post, live, visitor) {
  const count = likeCount();
  const label = h("span", { class: "sr-only" }, t("room.like"), " ");
  const like = button([label, count], (signal) => visitor.toggleLike(post.id, signal), {
    class: "room-like",
  });
  /** @param {Api.RoomPost} post */
  function update(post) {
    count.update(post);
    like.setAttribute("aria-pressed", String(visitor.likes(post.id)));
    disable(like, visitor.reason);
  }
  return postCard(post, (post) => markOf(post, live.event.current), like, update);
}

/** It floats, since a change above the list would move that. @param {LiveRoom} live */
function currentQuestion(live) {
  const element = h("div", { class: "room-now", role: "status" });
  const label = h("b", { class: "line pulse" }, t("room.is.current"));
  live.onChange(() => {
    const { current } = live;
    redraw(element, current?.id, () => current && [label, textOf(current)]);
  });
  return element;
}

/** @param {Visitor} visitor */
function warnOfProvisional(visitor) {
  let isTold = false;
  visitor.onChange(() => {
    if (visitor.me?.provisional && !isTold) toast(t("room.provisional"), "warn");
    isTold = Boolean(visitor.me?.provisional);
  });
}
