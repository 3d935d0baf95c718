import { watch } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { get } from "../sdk/api.js";
import { button, press } from "../ui/action.js";
import { keyedList } from "../ui/list.js";
import { linkButton, stack } from "../ui/parts.js";
import { failure, loading, notice } from "../ui/states.js";
import { composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { layout } from "./layout.js";
import { applyTotals, keepTimesFresh, postCard } from "./post.js";

/** A post between those that led to it and its replies, for as long as it exists.
 * @param {Page} page */
export default function thread(page) {
  const content = stack(loading());
  /** @type {((frame: Frame) => void) | undefined} */
  let receive;

  function gone() {
    const title = t("feed.gone");
    const action = linkButton("/feed", t("feed.public.title"));
    page.setTitle(title);
    fill(content, notice({ title, text: t("error.post_not_found"), action, heading: "h1" }));
  }

  /** @param {Frame} frame */
  function onFrame(frame) {
    if (frame.error) {
      const isMissing = ["post_not_found", "unknown_topic"].includes(frame.error.code);
      return isMissing ? gone() : fill(content, failure(frame.error));
    }
    receive ??= show(frame.snapshot, content, gone, page);
    receive(frame);
  }

  layout(page, content);
  return new Promise((resolve) => {
    watch(`post:${page.params.id}`, (frame) => resolve(onFrame(frame)), page.signal);
  });
}

/**
 * Draws a thread, and returns the function that takes its frames.
 * @param {Api.Thread} first
 * @param {HTMLElement} content
 * @param {() => void} gone
 * @param {Page} page
 */
function show(first, content, gone, { signal, setTitle }) {
  let loaded = new Conversation(first);
  const { id, user_id, username: name } = first.post;
  const [above, below] = [h("div", { class: "feed-above" }), h("div", { class: "feed-posts" })];
  const missing = h("p", { class: "feed-missing muted small" }, t("feed.thread.missing"));
  const subject = postCard(first.post, { onDeleted: gone, whole: true });
  const more = button(t("feed.thread.more"), () => readOn(loaded.after), { class: "quiet" });
  const drawAbove = cardsIn(above);
  const drawBelow = cardsIn(below);

  /** @param {HTMLElement} list */
  function cardsIn(list) {
    keepTimesFresh(list, signal);
    return keyedList(list, {
      key: (/** @type {{post: Api.Post, isNested?: boolean}} */ { post }) => post.id,
      create: ({ post }) =>
        postCard(post, {
          onDeleted() {
            loaded.remove(post.id);
            draw();
          },
        }),
      update(card, { post, isNested = false }) {
        card.update(post);
        card.classList.toggle("feed-nested", isNested);
        card.classList.toggle("feed-direct", post.reply_to === id);
      },
    });
  }

  /** Reads pages until one passes an id. @param {number} past */
  async function readOn(past) {
    for (const into = loaded; into.more && into.after <= past; ) {
      into.addPage(await get(`/posts/${id}/thread`, { query: { after: into.after }, signal }));
    }
    draw();
  }

  function draw() {
    const { ancestors, post } = loaded;
    drawAbove(ancestors.map((post) => ({ post })));
    missing.hidden = post.reply_to === ancestors.at(-1)?.id || !post.reply_to;
    subject.update(post);
    drawBelow(loaded.branches);
    more.hidden = !loaded.more;
  }

  /** @param {Api.Post} reply */
  function onPosted(reply) {
    loaded.add(reply);
    draw();
  }

  const title = t("feed.by", { name });
  setTitle(title);
  fill(
    content,
    h("h1", { class: "sr-only" }, title),
    h("div", { class: "feed-posts feed-subject" }, above, missing, subject),
    composer(onPosted, first.post),
    below,
    more,
    h("a", { href: `/people/${user_id}` }, t("feed.others", { name })),
  );

  /** @param {Frame} frame */
  return ({ snapshot, events = [] }) => {
    if (snapshot) {
      const reached = loaded.after;
      loaded = new Conversation(snapshot);
      if (loaded.more && loaded.after < reached) return void press(more, () => readOn(reached - 1));
    }
    for (const event of events) {
      if (event.type === "post.deleted" && event.post_id === id) return gone();
      if (event.type === "post.deleted") loaded.remove(event.post_id);
      if (event.type === "post.created") loaded.add(event.post);
      applyTotals(event, () => loaded.posts);
    }
    draw();
  };
}
