/** The room for a hall. It shows the public's view, even in an operator's browser. */

import { fill, h, redraw, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { every } from "../../core/timers.js";
import { byline } from "../../ui/brand.js";
import { banner } from "../../ui/cover.js";
import { keyedList } from "../../ui/list.js";
import { loopbackWarning } from "../../ui/loopback.js";
import { projectorScreen, qrCode, shortAddress } from "../../ui/projector.js";
import { authorOf, likeCount } from "../card.js";
import { loadRoom } from "../live-room.js";
import { statusLine } from "../status.js";

/** @import { LiveRoom } from "../live-room.js" */

const ROWS = 4;
// Two posts that are neck and neck must not flicker.
const REORDER_MS = 2_000;

/** @param {Page} page */
export default async function projector(page) {
  const live = await loadRoom(page);
  const title = h("h1", { class: "headline truncated" });
  const invitation = h("b");
  const total = h("p", { class: "room-stage-total" });
  const picture = banner();
  live.onChange(() => {
    const { event } = live;
    picture.update(event);
    page.setTitle(event.title);
    setText(title, event.title);
    setText(invitation, t(event.state === "closed" ? "room.scan.read" : "room.scan.ask"));
    setText(total, t("room.total", { count: event.shown }));
  });
  const code = qrCode(live.path, t("room.qr"));
  const address = shortAddress(live.path);
  fill(
    page.root,
    projectorScreen(
      page,
      live,
      "room-stage",
      h("header", { class: "line" }, picture, h("div", null, byline(page.signal), title)),
      h("div", { class: "room-stage-posts" }, currentQuestion(live), leaders(live)),
      h(
        "div",
        { class: "room-stage-side" },
        h(
          "p",
          { class: "room-stage-join" },
          invitation,
          code,
          h("a", { href: live.path }, address),
        ),
        loopbackWarning(),
        total,
        statusLine(live),
      ),
    ),
  );
}

/** The largest type at which an element's text fits it. @param {HTMLElement} text */
function fitText(text) {
  for (let size = 6; size > 1.4; size *= 0.93) {
    text.style.fontSize = `${size}em`;
    if (text.scrollHeight <= text.clientHeight) return;
  }
}

/** @param {LiveRoom} live */
function currentQuestion(live) {
  const count = likeCount();
  const author = h("span", { class: "truncated", dir: "auto" });
  const text = h("p", { class: "room-stage-question", dir: "auto" });
  const label = h("h2", { class: "line pulse" }, t("room.is.current"));
  const element = h(
    "section",
    { class: "room-stage-current" },
    label,
    text,
    h("p", { class: "row spread" }, author, count),
  );
  const fitting = new ResizeObserver(() => fitText(text));
  fitting.observe(element);
  live.signal.addEventListener("abort", () => fitting.disconnect());
  live.onChange(() => {
    const { current } = live;
    element.hidden = !current;
    if (!current) return;
    count.update(current);
    setText(author, authorOf(current));
    if (redraw(text, current.id, () => current.content)) fitText(text);
  });
  return element;
}

/** Those that are still to be answered: one beside a current question, and otherwise a few. @param {LiveRoom} live */
function leaders(live) {
  const list = h("ol", { class: "stack optional room-stage-list" });
  const empty = h("p", { class: "room-stage-empty" });
  const show = keyedList(list, {
    create(/** @type {Api.RoomPost} */ post) {
      const count = likeCount();
      const text = h("p", { class: "clamped", dir: "auto" }, post.content);
      const name = h("p", { class: "room-stage-name clamped", dir: "auto" });
      return Object.assign(h("li", null, count, h("div", null, text, name)), { count, name });
    },
    update({ count, name }, post) {
      count.update(post);
      setText(name, [post.pinned && t("room.is.pinned"), post.name].filter(Boolean).join(" · "));
    },
  });
  /** @type {number[]} */
  let order = [];

  /** @param {boolean} mayReorder */
  function draw(mayReorder) {
    const { current } = live;
    const open = live.listed.filter((post) => !post.answered && post !== current);
    const rows = current ? 1 : ROWS;
    const kept = order.flatMap((id) => open.filter((post) => post.id === id));
    const posts = (mayReorder ? open : [...new Set([...kept, ...open])]).slice(0, rows);
    order = posts.map(({ id }) => id);
    show(posts);
    empty.hidden = !live.isLoaded || Boolean(current) || posts.length > 0;
    setText(empty, t(live.event.shown ? "room.stage.answered" : "room.empty"));
  }
  live.onChange(() => draw(false));
  every(REORDER_MS, () => draw(true), live.signal);
  return [list, empty];
}
