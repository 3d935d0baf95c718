import { watch } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { resource } from "../core/resource.js";
import { get } from "../sdk/api.js";
import { notice } from "../ui/states.js";
import { layout } from "./layout.js";
import { postCard } from "./post.js";

/** One post, for as long as it exists. @param {import("../core/router.js").Page} page */
export default async function permalink({ root, params, signal, setTitle }) {
  const content = h("div", { class: "stack" });
  /** @param {AbortSignal} signal */
  const find = (signal) =>
    get(`/posts/${params.id}`, { signal }).catch((error) => {
      if (error.status !== 404) throw error;
    });

  function gone() {
    const title = t("feed.gone");
    const action = h("a", { class: "button", href: "/feed" }, t("feed.public.title"));
    setTitle(title);
    fill(content, notice({ title, text: t("error.post_not_found"), action, heading: "h1" }));
  }

  /** @type {import("./post.js").Post | undefined} */
  const post = await find(signal);
  layout(root, content);
  if (!post) return gone();
  const title = t("feed.by", { name: post.username });
  setTitle(title);
  fill(
    content,
    h("h1", { class: "sr-only" }, title),
    h("div", { class: "feed-posts" }, postCard(post, { onDeleted: gone, whole: true })),
    h("a", { href: `/people/${post.user_id}` }, t("feed.others", { name: post.username })),
  );
  const { refresh } = resource(find, { signal, isRead: true, onData: (found) => found || gone() });
  watch(
    `user:${post.user_id}`,
    ({ snapshot, events = [] }) => {
      if (events.some(({ post_id }) => post_id === post.id)) gone();
      // A snapshot has only the newest posts, so its lack of this one proves nothing.
      if (snapshot) refresh();
    },
    signal,
  );
}
