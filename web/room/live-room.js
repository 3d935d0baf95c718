/** A room and its shown posts, kept up to date. Every view draws from one of these. */

import { watch } from "../core/connection.js";
import { notifier } from "../core/notifier.js";
import { readEvent } from "../core/published.js";
import { resource } from "../core/resource.js";
import { setEventColor } from "../core/site.js";
import { get } from "../sdk/api.js";
import { toastError } from "../ui/notify.js";
import { sorted, sortIn } from "./order.js";

/** @import { Sort } from "./order.js" */

/** How many posts a snapshot has in each order. */
export const PAGE_SIZE = 20;
const MOST_LISTED = 1000;
// A whole hall may find the same post missing at once.
const READ_REST_MS = 3_000;

/** @param {Page} page @param {{asOperator?: boolean}} [options] */
export async function loadRoom({ params, query, signal }, { asOperator = false } = {}) {
  const live = new LiveRoom(await readEvent(`/rooms/${params.id}`, signal), sortIn(query), signal);
  // Unless it is asked for, the view is the public's, whoever is logged in.
  watch(`room:${params.id}${asOperator ? "/queue" : ""}`, (frame) => live.advance(frame), signal);
  return live;
}

export class LiveRoom {
  /** Whether the first snapshot has come. */
  isLoaded = false;
  /** How many have come. Each edit brings one. */
  snapshots = 0;
  /** @type {Map<number, Api.RoomPost>} */
  #posts = new Map();
  /** What frames have said of posts, which is newer than a read: a total, or null for one that has gone.
   * @type {Map<number, number | null>} */
  #told = new Map();
  #length = PAGE_SIZE;
  #changes;
  #edits;
  #queueChanges;
  #reader;

  /** @param {Api.Room} room @param {Sort} sort @param {AbortSignal} signal */
  constructor(room, sort, signal) {
    this.event = room;
    this.sort = sort;
    this.signal = signal;
    /** Its public page, and its place in the API. */
    this.path = `/rooms/${room.id}`;
    this.#changes = notifier(signal);
    this.#edits = notifier(signal);
    this.#queueChanges = notifier(signal);
    /** Calls now, and after every change. */
    this.onChange = this.#changes.follow;
    /** Calls when the settings may have changed. */
    this.onEdit = this.#edits.on;
    /** Calls when what an operator may list has changed. */
    this.onQueue = this.#queueChanges.on;
    this.#reader = resource((signal) => this.#read(signal), {
      signal,
      isRead: true,
      restMs: READ_REST_MS,
      onData: ({ posts, told }) => told === this.#told && this.#fillIn(posts),
    });
  }

  /** The first posts, in the chosen order. */
  get listed() {
    return sorted(this.#posts.values(), this.sort).slice(0, this.#length);
  }

  get hasMore() {
    return this.#length < Math.min(this.event.shown, MOST_LISTED);
  }

  get current() {
    return this.#posts.get(this.event.current);
  }

  /** A post that is shown, if this page has heard of it. @param {number} id */
  post(id) {
    return this.#posts.get(id);
  }

  /** @param {Sort} sort */
  sortBy(sort) {
    [this.sort, this.#length] = [sort, PAGE_SIZE];
    this.#changes.tell();
    if (this.#posts.size < this.event.shown) this.#reader.refresh();
  }

  showMore() {
    this.#length = Math.min(this.#length + PAGE_SIZE, MOST_LISTED);
    return this.#reader.reload();
  }

  /** Takes an operator's own change without waiting for its frame. @param {Api.Room} room */
  accept(room) {
    const { shown, waiting, current } = this.event;
    this.#replace({ ...room, shown, waiting, current });
    this.#changes.tell();
  }

  /** @param {Frame} frame */
  advance({ snapshot, events = [], error }) {
    if (error) return toastError(error);
    if (snapshot) this.#start(snapshot);
    for (const event of events) this.#follow(event);
    this.#changes.tell();
  }

  /** @param {Api.RoomBoard} board */
  #start({ room, posts, top, current }) {
    const all = [...posts, ...top, ...(current ? [current] : [])];
    this.#posts = new Map(all.map((post) => [post.id, post]));
    this.#told = new Map();
    this.isLoaded = true;
    this.snapshots++;
    this.#replace(room);
    this.#queueChanges.tell();
    if (this.#length > PAGE_SIZE) this.#reader.reload();
  }

  /** @param {Api.RoomEvent} event */
  #follow({ type, post, post_id = 0, likes, ...standing }) {
    Object.assign(this.event, standing);
    if (type === "queue.changed") this.#queueChanges.tell();
    if (post) {
      this.#posts.set(post.id, post);
      this.#told.set(post.id, post.likes);
    }
    if (type === "post.deleted") {
      this.#posts.delete(post_id);
      this.#told.set(post_id, null);
    }
    // One that has left the list makes room for another.
    if (type !== "post.created" && post_id && this.#posts.size < this.event.shown)
      this.#reader.refresh();
    for (const [id, total] of Object.entries(likes ?? {})) this.#count(Number(id), total);
  }

  /** @param {number} id @param {number} likes */
  #count(id, likes) {
    const post = this.#posts.get(id);
    if (post) post.likes = likes;
    this.#told.set(id, likes);
    if (post || this.sort !== "top") return;
    const last = this.listed.pop();
    if (!last || last.answered || likes >= last.likes) this.#reader.refresh();
  }

  /** @param {AbortSignal} signal */
  async #read(signal) {
    const [told, query] = [this.#told, { sort: this.sort, per_page: this.#length }];
    return { told, posts: (await get(`${this.path}/posts`, { query, signal })).posts };
  }

  /** @param {Api.RoomPost[]} posts */
  #fillIn(posts) {
    for (const post of posts) {
      const told = this.#told.get(post.id);
      if (told !== null && !this.#posts.has(post.id))
        this.#posts.set(post.id, { ...post, likes: told ?? post.likes });
    }
    this.#changes.tell();
  }

  /** @param {Api.Room} room */
  #replace(room) {
    this.event = room;
    setEventColor(this.path, room.color);
    this.#edits.tell();
  }
}
