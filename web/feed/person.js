/** A person in a list, and what can be done about them. */

import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { loginUrl, setQuery } from "../core/router.js";
import { member } from "../core/session.js";
import { del, get, put } from "../sdk/api.js";
import { button } from "../ui/action.js";
import { announce } from "../ui/notify.js";
import { pagedView, pageIn } from "../ui/paged.js";
import { badge, linkButton } from "../ui/parts.js";
import { avatar, profileLink } from "./avatar.js";

const PER_PAGE = 30;

/** Keeps the profile up to date, and then calls onChange.
 * @param {Api.Profile} person @param {() => void} onChange */
export function followButton(person, onChange) {
  const name = person.username;
  if (!member()) return linkButton(loginUrl(), t("feed.follow"), "small");
  if (member()?.id === person.id) return null;

  function draw() {
    const label = person.followed_by_me ? t("feed.unfollow") : t("feed.follow");
    setText(element, label);
    element.hidden = person.blocked_by_me || person.blocks_me;
    element.className = person.followed_by_me ? "small" : "small primary";
    element.setAttribute("aria-label", `${label} ${name}`);
  }

  const element = button("", async (signal) => {
    const follows = !person.followed_by_me;
    const path = `/users/${person.id}/follow`;
    await (follows ? put(path, undefined, { signal }) : del(path, { signal }));
    // A live profile may have heard of it first.
    if (person.followed_by_me !== follows) person.counts.followers += follows ? 1 : -1;
    person.followed_by_me = follows;
    announce(follows ? t("feed.followed", { name }) : t("feed.unfollowed", { name }));
    draw();
    onChange();
  });
  draw();
  return Object.assign(element, { draw });
}

/** @param {Api.Profile} person */
export const badges = ({ role, suspended, follows_me, blocked_by_me, blocks_me }) => [
  suspended && badge("bad", t("feed.suspended")),
  role && role !== "member" && badge("info", t("feed.moderator")),
  follows_me && badge("", t("feed.followsYou")),
  blocked_by_me && badge("warn", t("feed.blocked")),
  blocks_me && badge("warn", t("feed.blocksYou")),
];

/** A name leads to its profile, if there is one. @param {Api.Actor} person */
export const nameOf = ({ id, username, public: hasProfile }) =>
  hasProfile ? profileLink(id, username) : h("b", { dir: "auto" }, username);

/** @param {Api.Profile} person */
function personRow(person) {
  const { id, username, counts } = person;
  const totals = h("p", { class: "muted small" });
  const draw = () => {
    const followers = t("feed.count.followers", { count: counts.followers });
    setText(totals, `${followers} · ${t("feed.count.posts", { count: counts.posts })}`);
  };
  draw();
  return h(
    "li",
    { class: "feed-person" },
    avatar(id, username),
    h("div", null, h("p", { class: "row" }, profileLink(id, username), badges(person)), totals),
    followButton(person, draw),
  );
}

/**
 * People from a paged route. The page and the search are kept in the address.
 * @param {object} source
 * @param {string} source.path
 * @param {(q: string) => Element} source.empty
 * @param {Page} page
 */
export function peopleList({ path, empty }, { query, signal }) {
  let q = query.get("q") ?? "";
  const list = pagedView(
    {
      perPage: PER_PAGE,
      page: pageIn(query),
      read: (paging, signal) => get(path, { query: { q, ...paging }, signal }),
      /** @param {Api.ProfilePage} answer */
      draw({ users, total }, page) {
        setQuery({ q, page: page > 1 ? page : null });
        if (q) announce(t("feed.found", { count: total }));
        const rows = users.map(personRow);
        return rows.length ? h("ul", { class: "feed-posts" }, rows) : empty(q);
      },
      onTurned: () => scrollTo(0, 0),
    },
    signal,
  );

  return {
    element: list,
    start: () => list.ready,
    /** @param {string} text */
    search(text) {
      q = text;
      return list.show(1);
    },
  };
}
