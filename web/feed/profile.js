import { loadExtra } from "../core/areas.js";
import { watch } from "../core/connection.js";
import { fill, h, redraw, setText } from "../core/dom.js";
import { hasDuty } from "../core/duty.js";
import { t } from "../core/i18n.js";
import { resource } from "../core/resource.js";
import { member } from "../core/session.js";
import { get } from "../sdk/api.js";
import { button } from "../ui/action.js";
import { linkButton, row, stat } from "../ui/parts.js";
import { notice } from "../ui/states.js";
import { avatar } from "./avatar.js";
import { layout } from "./layout.js";
import { badges, followButton, peopleList } from "./person.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {keyof Api.Profile["counts"]} Section
 * @typedef {typeof import("./extra/moderation.js")} Moderation
 */

/** @type {Section[]} */
const SECTIONS = ["posts", "following", "followers"];

/** A person with their posts, or with one of their lists. @param {Page} page */
export default async function profile(page) {
  const { params, signal, setTitle } = page;
  const path = `/users/${params.id}`;
  const section = SECTIONS.find((name) => location.pathname.includes(name)) ?? "posts";
  /** @type {Api.Profile} */
  const person = await get(path, { signal });
  const moderation = hasDuty("moderate") ? await loadExtra("feed/extra/moderation.js") : undefined;
  const header = profileHeader(person, section, () => reload(), moderation);
  const { refresh, reload } = resource((signal) => get(path, { signal }), {
    signal,
    isRead: true,
    onData: (fresh) => {
      Object.assign(person, fresh);
      header.update();
      explainEmpty();
    },
  });
  watch(`user:${person.id}/follows`, refresh, signal);
  if (hasDuty("moderate")) watch("accounts", refresh, signal);
  const empty = h("div");
  function explainEmpty() {
    const isHidden = section === "posts" && (person.blocked_by_me || person.blocks_me);
    const title = isHidden
      ? t("feed.hidden")
      : t(`feed.none.${section}`, { name: person.username });
    redraw(empty, title, () => notice({ title }));
  }
  explainEmpty();
  const source = { path: `${path}/${section}` };
  const content =
    section === "posts"
      ? new Timeline({ ...source, topic: `user:${person.id}`, empty, onChange: refresh }, signal)
      : peopleList({ ...source, empty: () => empty }, page);

  setTitle(`${person.username} · ${t(`feed.${section}`)}`);
  layout(page, header, content.element);
  await content.start();
}

/** @param {Api.Profile} person @param {Section} current @param {() => unknown} refresh
 * @param {Moderation} [moderation] */
function profileHeader(person, current, refresh, moderation) {
  const { id, username } = person;
  const isMine = member()?.id === id;
  const marks = h("p", { class: "row optional" });
  const totals = SECTIONS.map((section) => stat(`feed.${section}`));
  const links = SECTIONS.map((section, i) => {
    const href = section === "posts" ? `/people/${id}` : `/people/${id}/${section}`;
    const attributes = { class: "stat", href, "aria-current": section === current && "page" };
    return h("a", attributes, totals[i].number, " ", totals[i].label);
  });
  const suspension = moderation?.suspensionButton(person, refresh);
  const clear = isMine ? null : moderation?.clearButton(person, refresh);
  const follow = followButton(person, () => refresh());
  const block = member() && !isMine ? button("", toggleBlock, { class: "small" }) : null;
  const blocks = isMine && linkButton("/feed/blocks", t("feed.blocks"), "small");

  /** @param {AbortSignal} signal */
  async function toggleBlock(signal) {
    const { askToBlock, unblock } = await loadExtra("feed/extra/blocks.js");
    await (person.blocked_by_me ? unblock(person, signal) : askToBlock(person));
    await refresh();
  }

  function update() {
    fill(marks, badges(person));
    suspension?.update(Boolean(person.suspended), person.role ?? "member");
    if (clear) clear.hidden = !person.counts.posts;
    if (block) setText(block, person.blocked_by_me ? t("feed.unblock") : t("feed.block"));
    if (follow && "draw" in follow) follow.draw();
    for (const [i, section] of SECTIONS.entries()) totals[i].show(person.counts[section]);
  }

  update();
  const element = h(
    "div",
    { class: "card feed-profile" },
    avatar(id, username),
    row(blocks, block, follow),
    h("h1", { dir: "auto" }, username),
    marks,
    suspension && h("p", { class: "row" }, suspension, clear),
    h("nav", { "aria-label": username }, links),
  );
  return Object.assign(element, { update });
}
