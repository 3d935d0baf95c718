import { watch } from "../core/connection.js";
import { fill, h, setText } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { every, retryLater } from "../core/timers.js";
import { get } from "../sdk/api.js";
import { isCancelled, isTemporary, logFault } from "../sdk/errors.js";
import { keyedList } from "../ui/list.js";
import { announce } from "../ui/notify.js";
import { failure, loading } from "../ui/states.js";
import { LoadedPosts } from "./loaded-posts.js";
import { applyTotals, keepTimesFresh, postCard } from "./post.js";
import { watchReading } from "./reading.js";

/**
 * @typedef {object} Source
 * @property {string} topic
 * @property {string} path Where its older pages are.
 * @property {Element} empty What to show while it has no posts.
 * @property {() => void} [onChange] Told when posts may have come or gone.
 */

const LOOK_EVERY_MS = 500;
const MOST_PLACES = 10;

/** Where the reader left each timeline, for the back button. @type {Map<string, import("./loaded-posts.js").Extent | undefined>} */
const places = new Map();

/** A live list of posts that pages on for ever. */
export class Timeline {
  #loaded = new LoadedPosts();
  #list = h("div", { class: "feed-posts" });
  #isBeingRead = watchReading(this.#list);
  // A reader whose place is still being loaded is at the top only for the moment.
  #mustHoldStill = () => this.#loaded.behind || this.#isBeingRead();
  #fresh = h("button", { type: "button", class: "primary", hidden: true });
  #older = h("button", { type: "button", class: "quiet", hidden: true }, t("feed.older"));
  #note = h("p", { class: "muted small" });
  #state = h("div", null, loading());
  #started = false;
  #failed = false;
  #failures = 0;
  /** @type {((value?: unknown) => void) | undefined} */
  #onLongEnough;
  #source;
  #signal;
  #drawPosts = keyedList(this.#list, {
    create: (/** @type {Api.Post} */ post) =>
      postCard(post, { onDeleted: () => this.#remove(post.id) }),
    update: (card, post) => card.update(post),
  });
  #nearEnd = new IntersectionObserver(
    (seen) => seen.at(-1)?.isIntersecting && !this.#failed && this.#loadOlder(),
    { rootMargin: "1200px" },
  );

  element = h(
    "section",
    { "aria-label": t("feed.posts"), tabindex: -1 },
    h("div", { class: "feed-fresh" }, this.#fresh),
    this.#list,
    this.#state,
    h("div", { class: "feed-end" }, this.#note, this.#older),
  );

  /** @param {Source} source @param {AbortSignal} signal */
  constructor(source, signal) {
    this.#source = source;
    this.#signal = signal;
    this.#older.addEventListener("click", () => this.#loadOlder());
    this.#fresh.addEventListener("click", () => {
      this.#show();
      scrollTo(0, 0);
      this.element.focus({ preventScroll: true });
    });
    keepTimesFresh(this.#list, signal);
    const look = () => this.#loaded.waiting.length && !this.#mustHoldStill() && this.#show();
    every(LOOK_EVERY_MS, look, signal);
    signal.addEventListener("abort", () => {
      this.#nearEnd.disconnect();
      places.delete(source.topic);
      places.set(source.topic, this.#loaded.extent);
      if (places.size > MOST_PLACES) places.delete([...places.keys()][0]);
    });
  }

  /** Goes live, and resolves once the list is long enough to restore the scroll position. */
  start() {
    return new Promise((resolve) => {
      this.#onLongEnough = resolve;
      watch(this.#source.topic, (frame) => this.#receive(frame), this.#signal);
    });
  }

  /** Shows the reader's own post at once. @param {Api.Post} post */
  add(post) {
    if (!this.#started) return;
    this.#loaded.add(post);
    this.#show();
  }

  /** @param {Frame} frame */
  #receive({ snapshot, events = [], error }) {
    const loaded = this.#loaded;
    if (error) {
      loaded.reset([]);
      this.#draw();
      return void fill(this.#state, failure(error));
    }
    if (snapshot) loaded.reset(snapshot.posts, this.#placeToKeep());
    for (const event of events) {
      if (event.type === "post.created") loaded.add(event.post);
      if (event.type === "post.deleted") loaded.remove(event.post_id);
      applyTotals(event, () => [...loaded.waiting, ...loaded.shown]);
    }
    if (this.#started) {
      const isEmpty = !loaded.shown.length && !loaded.behind;
      if (isEmpty || !this.#mustHoldStill()) loaded.reveal();
      if (snapshot || events.some(({ type }) => type.startsWith("post.")))
        this.#source.onChange?.();
    }
    this.#started = true;
    this.#draw();
    if (loaded.behind) this.#loadOlder();
  }

  #placeToKeep() {
    if (this.#started) return this.#mustHoldStill() ? this.#loaded.extent : undefined;
    return history.state?.scroll ? places.get(this.#source.topic) : undefined;
  }

  async #loadOlder() {
    const loaded = this.#loaded;
    if (loaded.loading) return;
    /** @param {number} before */
    const read = async (before) =>
      (await get(this.#source.path, { query: { before }, signal: this.#signal })).posts;
    this.#failed = false;
    this.#older.setAttribute("aria-busy", "true");
    try {
      do await loaded.loadOlder(read);
      while (loaded.behind && !loaded.loading);
    } catch (error) {
      if (isCancelled(error)) return;
      logFault(error);
      this.#failed = true;
      setText(this.#note, errorText(error));
      if (isTemporary(error)) retryLater(this.#failures++, () => this.#loadOlder(), this.#signal);
    }
    this.#older.removeAttribute("aria-busy");
    this.#draw();
  }

  #show() {
    this.#loaded.reveal();
    this.#draw();
  }

  /** Follows the reader's own deletion, whose event may have come while its dialog was open.
   * @param {number} id */
  #remove(id) {
    this.#loaded.remove(id);
    this.#draw();
    const next = this.#list.children[this.#loaded.shown.findIndex((post) => post.id < id)];
    (next instanceof HTMLElement ? next : this.element).focus({ preventScroll: true });
  }

  #draw() {
    const { shown, waiting, gap, complete } = this.#loaded;
    keepingFocus(this.element, () => {
      this.#drawPosts(shown);
      this.#older.hidden = complete;
      this.#fresh.hidden = !waiting.length;
    });
    const count = waiting.length;
    const news = gap ? t("feed.fresh.many", { count }) : t("feed.fresh", { count });
    if (count && news !== this.#fresh.textContent) announce(news);
    setText(this.#fresh, news);

    const empty = complete && !shown.length && !count;
    if (!empty || !this.#source.empty.isConnected) fill(this.#state, empty && this.#source.empty);
    if (!this.#failed) setText(this.#note, complete && shown.length ? t("feed.end") : "");
    // Observing afresh reports an end that has been in view all along.
    this.#nearEnd.disconnect();
    if (!this.#signal.aborted) this.#nearEnd.observe(this.#older);
    if (!this.#loaded.behind || this.#failed) this.#onLongEnough?.();
  }
}

/** If a change takes away the element with the focus, a neighbouring post gets it.
 * @param {HTMLElement} region @param {() => void} change */
function keepingFocus(region, change) {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || !region.contains(focused)) return change();
  const post = focused.closest("article");
  const isAtEnd = focused.closest(".feed-end");
  const neighbours = post
    ? [post.nextElementSibling, post.previousElementSibling]
    : [isAtEnd && region.querySelector("article:last-child")];
  change();
  if (focused.isConnected && !focused.hidden) return;
  const nextFocus = neighbours.find((element) => element?.isConnected);
  (nextFocus instanceof HTMLElement ? nextFocus : region).focus({ preventScroll: true });
}
