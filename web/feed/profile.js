import { watch } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { resource } from "../core/resource.js";
import { hasRole } from "../core/session.js";
import { get } from "../sdk/api.js";
import { stat } from "../ui/stat.js";
import { notice } from "../ui/states.js";
import { avatar } from "./avatar.js";
import { layout } from "./layout.js";
import { badges, followButton, peopleList } from "./person.js";
import { suspensionButton } from "./suspension.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {import("./person.js").Profile} Profile
 * @typedef {keyof Profile["counts"]} Section
 */

/** @type {Section[]} */
const SECTIONS = ["posts", "following", "followers"];

/** A person with their posts, or with one of their lists. @param {import("../core/router.js").Page} page */
export default async function profile(page) {
  const { root, params, signal, setTitle } = page;
  const path = `/users/${params.id}`;
  const section = SECTIONS.find((name) => location.pathname.includes(name)) ?? "posts";
  /** @type {Profile} */
  const person = await get(path, { signal });
  const header = profileHeader(person, section, () => reload());
  const { refresh, reload } = resource((signal) => get(path, { signal }), {
    signal,
    isRead: true,
    onData: (fresh) => {
      Object.assign(person, fresh);
      header.update();
    },
  });
  watch(`user:${person.id}/follows`, refresh, signal);
  if (hasRole("operator")) watch("accounts", refresh, signal);
  const empty = notice({ title: t(`feed.none.${section}`, { name: person.username }) });
  const source = { path: `${path}/${section}` };
  const content =
    section === "posts"
      ? new Timeline({ ...source, topic: `user:${person.id}`, empty, onChange: refresh }, signal)
      : peopleList({ ...source, empty: () => empty }, page);

  setTitle(`${person.username} · ${t(`feed.${section}`)}`);
  layout(root, header, content.element);
  await content.start();
}

/** @param {Profile} person @param {Section} current @param {() => unknown} refresh */
function profileHeader(person, current, refresh) {
  const { id, username } = person;
  const marks = h("p", { class: "row" });
  const totals = SECTIONS.map((section) => stat(`feed.${section}`));
  const links = SECTIONS.map((section, i) => {
    const href = section === "posts" ? `/people/${id}` : `/people/${id}/${section}`;
    const attributes = { class: "stat", href, "aria-current": section === current && "page" };
    return h("a", attributes, totals[i].number, " ", totals[i].label);
  });
  const suspension = hasRole("operator") ? suspensionButton(person, refresh) : null;
  const follow = followButton(person, () => refresh());

  function update() {
    fill(marks, badges(person));
    suspension?.update(Boolean(person.suspended), person.role ?? "member");
    if (follow && "draw" in follow) follow.draw();
    for (const [i, section] of SECTIONS.entries()) totals[i].show(person.counts[section]);
  }

  update();
  const element = h(
    "div",
    { class: "card feed-profile" },
    avatar(id, username),
    h("div", { class: "row" }, suspension, follow),
    h("h1", { dir: "auto" }, username),
    marks,
    h("nav", { "aria-label": username }, links),
  );
  return Object.assign(element, { update });
}
