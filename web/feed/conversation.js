/** The part of a thread that a page has, kept right through live events and paging. */

export class Conversation {
  /** @type {Map<number, Api.Post>} */
  #replies = new Map();
  /** A page that was read before a deletion must not bring the post back. @type {Set<number>} */
  #deleted = new Set();
  /** Where the next page begins. */
  after = 0;
  more = false;

  /** @param {Api.Thread} thread */
  constructor(thread) {
    this.post = thread.post;
    this.ancestors = thread.ancestors;
    this.addPage(thread);
  }

  get posts() {
    return [...this.ancestors, this.post, ...this.#replies.values()];
  }

  /** @param {Api.Thread} page */
  addPage({ replies, more }) {
    for (const reply of replies)
      if (!this.#deleted.has(reply.id)) this.#replies.set(reply.id, reply);
    this.after = replies.at(-1)?.id ?? this.after;
    this.more = more;
  }

  /** Events tell of the whole conversation, so one in another branch is passed over. @param {Api.Post} post */
  add(post) {
    const { id, reply_to = 0, thread } = post;
    const isBelow = [reply_to, thread].includes(this.post.id) || this.#replies.has(reply_to);
    if (isBelow && !this.#replies.has(id) && !this.#deleted.has(id)) this.#replies.set(id, post);
  }

  /** @param {number} id */
  remove(id) {
    this.#deleted.add(id);
    this.#replies.delete(id);
    this.ancestors = this.ancestors.filter((post) => post.id !== id);
  }

  /** The replies as they are read: each is followed by those to it. One whose parent is gone stands alone. */
  get branches() {
    /** @type {Map<number, Api.Post[]>} */
    const children = new Map();
    for (const reply of [...this.#replies.values()].sort((a, b) => b.id - a.id)) {
      const parent = reply.reply_to && this.#replies.has(reply.reply_to) ? reply.reply_to : 0;
      if (!children.has(parent)) children.set(parent, []);
      children.get(parent)?.push(reply);
    }
    const [ordered, next] = [/** @type {Api.Post[]} */ ([]), children.get(0) ?? []];
    for (let post = next.pop(); post; post = next.pop()) {
      ordered.push(post);
      next.push(...(children.get(post.id) ?? []));
    }
    return ordered.map((post) => ({ post, isNested: this.#replies.has(post.reply_to ?? 0) }));
  }
}
