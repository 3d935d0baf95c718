/** The person at this page: their posts, their likes, and whether they may take part. */

import { watchSnapshots } from "../core/connection.js";
import { t } from "../core/i18n.js";
import { notifier } from "../core/notifier.js";
import { resource } from "../core/resource.js";
import { ensureIdentity } from "../core/session.js";
import { del, get, post, put } from "../sdk/api.js";
import { captchaSender } from "../ui/captcha.js";
import { lacksLogin } from "../ui/login-prompt.js";
import { needsCode, signOut } from "../ui/sign-in.js";

export class Visitor {
  /** Nothing until it has been read, which typing does not wait for. @type {Api.RoomMe | undefined} */
  me;
  /** Presses on this page, which are newer than any read. @type {Map<number, boolean>} */
  #pressed = new Map();
  #changes;
  #isWatching = false;
  #hasLiked = false;
  #live;
  #reader;
  #sender;

  /** @param {import("./live-room.js").LiveRoom} live */
  constructor(live) {
    const { path, signal } = live;
    this.#live = live;
    this.#changes = notifier(signal);
    /** Calls now, and after every change of theirs or of the room. */
    this.onChange = this.#changes.follow;
    live.onChange(this.#changes.tell);
    this.#sender = captchaSender(path, () => live.event.captcha, signal);
    this.#sender.prepare();
    /** @param {AbortSignal} signal */
    const read = (signal) => ensureIdentity().then(() => get(`${path}/me`, { signal }));
    this.#reader = resource(read, { signal, onData: (me) => this.#accept(me) });
    this.ready = this.#reader.ready;
    // An address rule may have counted their likes.
    live.onEdit(() => this.me?.provisional && this.#reader.refresh());
  }

  /** What they must do first, if anything. @returns {"login" | "code" | "silenced" | undefined} */
  get obstacle() {
    const { entry, email_domains } = this.#live.event;
    if (this.me?.refusal === "silenced") return "silenced";
    if (lacksLogin(entry, email_domains)) return "login";
    return needsCode(entry) && (!this.me || this.me.refusal) ? "code" : undefined;
  }

  /** Why they can neither post nor like now, if that is so. */
  get reason() {
    const { state } = this.#live.event;
    if (state !== "open") return t(`room.state.${state}`);
    return this.obstacle && t(`room.needs.${this.obstacle}`);
  }

  /** @param {number} id */
  likes(id) {
    return this.#pressed.get(id) ?? this.me?.liked.includes(id) ?? false;
  }

  /** @param {{content: string, name: string}} text @param {AbortSignal} signal
   * @returns {Promise<Api.RoomPost>} */
  async publish(text, signal) {
    await ensureIdentity();
    const made = await this.#recheckIfRefused(
      this.#sender.post(`${this.#live.path}/posts`, text, { signal }),
    );
    const { posts = [], ...rest } = this.me ?? { liked: [], provisional: false };
    if (!posts.some(({ id }) => id === made.id))
      this.#reader.accept({ ...rest, posts: [made, ...posts] });
    return made;
  }

  /** @param {number} id @param {AbortSignal} signal */
  async withdraw(id, signal) {
    await del(`${this.#live.path}/posts/${id}`, { signal });
    this.#reader.accept({ ...this.me, posts: this.me?.posts.filter((post) => post.id !== id) });
  }

  /** The heart fills at once. The count is only ever the server's. @param {number} id @param {AbortSignal} signal */
  async toggleLike(id, signal) {
    const [path, wanted] = [`${this.#live.path}/posts/${id}/like`, !this.likes(id)];
    this.#press(id, wanted);
    try {
      await ensureIdentity();
      await this.#recheckIfRefused(
        wanted ? put(path, undefined, { signal }) : del(path, { signal }),
      );
    } catch (error) {
      // The next person's hearts may have replaced this one.
      if (this.#pressed.get(id) === wanted) this.#press(id, !wanted);
      throw error;
    }
    // Their first like shows whether those from their address count.
    if (!this.#hasLiked) this.#reader.refresh();
    this.#hasLiked = true;
  }

  /** @param {Record<string, string>} shown A code, and perhaps a roster's id. @param {AbortSignal} signal */
  async enter(shown, signal) {
    await ensureIdentity();
    const me = await post(`${this.#live.path}/entries`, shown, { signal });
    this.#pressed.clear();
    this.#reader.accept(me);
  }

  /** @param {AbortSignal} signal */
  async leave(signal) {
    await signOut(this.#live.path, this.#live.event.entry, signal);
    this.#pressed.clear();
    await this.#reader.reload();
  }

  /** @template T @param {Promise<T>} write */
  #recheckIfRefused(write) {
    return write.catch((error) => {
      if (error?.status === 403) this.#reader.refresh();
      throw error;
    });
  }

  /** @param {number} id @param {boolean} isLiked */
  #press(id, isLiked) {
    this.#pressed.set(id, isLiked);
    this.#changes.tell();
  }

  /** @param {Api.RoomMe} me */
  #accept(me) {
    this.me = me;
    this.#changes.tell();
    // Each such topic costs the server a read, and most of a hall never posts.
    if (this.#isWatching || (!me.posts.length && me.refusal !== "silenced")) return;
    this.#isWatching = true;
    watchSnapshots(`room:${this.#live.event.id}/me`, this.#reader.accept, this.#live.signal);
  }
}
