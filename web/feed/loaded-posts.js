/**
 * The part of a timeline that a page has, kept right through live events, paging and snapshots.
 *
 * @typedef {{newest: number, oldest: number}} Extent The ids between which a reader was.
 */

/** No more than this wait, and no more stay while the reader is at the top. */
export const MOST_KEPT = 200;

export class LoadedPosts {
  /** Shown, from new to old. @type {Api.Post[]} */
  posts = [];
  /** Newer than those, and held back so that nothing moves. @type {Api.Post[]} */
  waiting = [];
  /** Whether posts are missing between the two. */
  gap = false;
  /** Whether there is nothing older to load. */
  complete = false;
  /** Shown before the last snapshot, and only until they have been read again. @type {Api.Post[]} */
  #doubtful = [];
  /** Where the next page begins. */
  #before = 0;
  /** How far down the reader was before the last snapshot. */
  #depth = Infinity;
  /** The page being loaded, with what has been deleted meanwhile. @type {Set<number> | undefined} */
  #loading;

  get shown() {
    return [...this.posts, ...this.#doubtful];
  }

  /** It includes what has yet to be brought back. @returns {Extent | undefined} */
  get extent() {
    const { shown } = this;
    if (this.behind) return { newest: shown[0]?.id ?? this.#before - 1, oldest: this.#depth };
    return shown[0] && { newest: shown[0].id, oldest: shown[shown.length - 1].id };
  }

  /** Whether pages must be loaded to bring back the reader's place. */
  get behind() {
    return !this.complete && this.#before > this.#depth;
  }

  /** Starts again from a snapshot. @param {Api.Post[]} posts @param {Extent} [kept] */
  reset(posts, kept) {
    const newest = kept?.newest ?? Infinity;
    const last = posts.at(-1)?.id ?? 0;
    this.#before = Math.min(last, newest + 1);
    this.#doubtful = kept ? this.shown.filter(({ id }) => id < this.#before) : [];
    this.#depth = kept?.oldest ?? Infinity;
    this.#loading = undefined;
    this.posts = posts.filter(({ id }) => id <= newest);
    this.waiting = posts.filter(({ id }) => id > newest);
    this.gap = last > newest + 1;
    this.complete = !posts.length;
  }

  /** One's own post comes twice, as an answer and as an event, in either order. @param {Api.Post} post */
  add(post) {
    const known = [...this.waiting, ...this.posts].some(({ id }) => id === post.id);
    if (known || post.id < this.#before) return;
    const list = post.id < (this.posts[0]?.id ?? 0) ? this.posts : this.waiting;
    list.push(post);
    list.sort((a, b) => b.id - a.id);
    if (this.waiting.splice(MOST_KEPT).length) this.gap = true;
  }

  /** @param {number} id */
  remove(id) {
    /** @param {Api.Post} post */
    const stays = (post) => post.id !== id;
    this.posts = this.posts.filter(stays);
    this.waiting = this.waiting.filter(stays);
    this.#doubtful = this.#doubtful.filter(stays);
    this.#loading?.add(id);
  }

  /** Shows the waiting posts, and lets go of old ones, which paging can bring back. */
  reveal() {
    if (!this.waiting.length) return;
    const all = this.gap ? this.waiting : [...this.waiting, ...this.posts];
    this.posts = all.slice(0, MOST_KEPT);
    if (this.gap || all.length > MOST_KEPT) this.reset(this.posts);
    this.waiting = [];
  }

  /** Adds the next page, unless one is on its way. @param {(before: number) => Promise<Api.Post[]>} read */
  async loadOlder(read) {
    if (this.#loading || this.complete) return;
    const deleted = new Set();
    this.#loading = deleted;
    try {
      const page = await read(this.#before);
      if (this.#loading !== deleted) return;
      this.complete = !page.length;
      this.#before = page.at(-1)?.id ?? 0;
      this.posts.push(...page.filter(({ id }) => !deleted.has(id)));
      this.#doubtful = this.#doubtful.filter(({ id }) => id < this.#before);
    } catch (error) {
      if (this.#loading === deleted) throw error;
    } finally {
      if (this.#loading === deleted) this.#loading = undefined;
    }
  }

  get loading() {
    return Boolean(this.#loading);
  }
}
