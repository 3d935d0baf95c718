import { watch } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { formatTime } from "../core/time.js";
import { keyedList } from "../ui/list.js";
import { failure, loading } from "../ui/states.js";

/** @typedef {{id: number, username: string, content: string, created_at: string}} Post */

const SHOWN = 4;
// More are kept than shown, to stand in for deleted ones.
const KEPT = 20;

/**
 * The newest public posts. They move, so nothing among them can be pressed.
 * @param {AbortSignal} signal
 */
export function latestPosts(signal) {
  /** @type {Post[]} */
  let posts = [];
  const list = h("ul", { class: "stack" });
  const state = h("div", null, loading());
  const draw = keyedList(list, { key: (/** @type {Post} */ post) => post.id, create: bubble });

  watch(
    "public",
    ({ snapshot, events = [], error }) => {
      if (error) return void fill(state, failure(error));
      if (snapshot) posts = snapshot.posts;
      for (const { type, post, post_id } of events) {
        if (type === "post.created") posts = [post, ...posts].slice(0, KEPT);
        if (type === "post.deleted") posts = posts.filter(({ id }) => id !== post_id);
      }
      draw(posts.slice(0, SHOWN));
      list.hidden = !posts.length;
      fill(state, !posts.length && h("p", { class: "card muted" }, t("home.posts.empty")));
    },
    signal,
  );
  const more = h("a", { href: "/feed" }, t("home.posts.open"));
  const heading = h("div", { class: "row spread" }, h("h2", null, t("home.posts")), more);
  return h("section", { class: "stack" }, heading, list, state);
}

/** @param {Post} post */
function bubble({ username, content, created_at }) {
  const at = formatTime(created_at, undefined, { year: undefined });
  return h(
    "li",
    { class: "card home-post" },
    h(
      "p",
      { class: "row spread small" },
      h("b", { dir: "auto" }, username),
      h("span", { class: "muted" }, at),
    ),
    h("p", { class: "home-post-text", dir: "auto" }, content),
  );
}
