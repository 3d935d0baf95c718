import { watch } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { formatTime } from "../core/time.js";
import { keyedList } from "../ui/list.js";
import { failure, loading } from "../ui/states.js";

const SHOWN = 4;
// More are kept than shown, to stand in for deleted ones, and fewer than a snapshot has.
const KEPT = 20;

/**
 * The newest public posts. They move, so nothing among them can be pressed.
 * @param {AbortSignal} signal
 */
export function latestPosts(signal) {
  /** @type {Api.Post[]} */
  let posts = [];
  const list = h("ul", { class: "stack" });
  const state = h("div", null, loading());
  const draw = keyedList(list, { create: bubble });

  let following = new AbortController();
  let mayHaveOlder = false;

  function follow() {
    following.abort();
    following = new AbortController();
    watch("public", receive, following.signal);
  }

  /** @param {Frame} frame */
  function receive({ snapshot, events = [], error }) {
    if (error) return void fill(state, failure(error));
    if (snapshot) posts = snapshot.posts;
    for (const { type, post, post_id } of events) {
      if (type === "post.created") posts = [post, ...posts];
      if (type === "post.deleted") posts = posts.filter(({ id }) => id !== post_id);
    }
    mayHaveOlder = posts.length > KEPT || (mayHaveOlder && !snapshot);
    posts = posts.slice(0, KEPT);
    draw(posts.slice(0, SHOWN));
    // Following afresh brings a new snapshot.
    if (mayHaveOlder && posts.length < SHOWN) return follow();
    list.hidden = !posts.length;
    fill(state, !posts.length && h("p", { class: "card muted" }, t("home.posts.empty")));
  }

  signal.addEventListener("abort", () => following.abort());
  follow();
  const more = h("a", { href: "/feed" }, t("home.posts.open"));
  const heading = h("div", { class: "row spread" }, h("h2", null, t("home.posts")), more);
  return h("section", { class: "stack" }, heading, list, state);
}

/** @param {Api.Post} post */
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
    h("p", { class: "home-post-text clamped", dir: "auto" }, content),
  );
}
