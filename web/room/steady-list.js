/** A live list that does not move while it is in use. */

import { fill, h } from "../core/dom.js";
import { every } from "../core/timers.js";
import { keyedList } from "../ui/list.js";
import { muted } from "../ui/parts.js";

// A finger gives no warning, so a list that was touched or scrolled stays still this long.
const REST_MS = 8_000;

/**
 * Counts and marks change in place, what belongs at the end is added there, and a post that goes leaves
 * its space. The order catches up on request, or by itself once the list has been left alone.
 * @param {object} view
 * @param {string} view.label
 * @param {string} view.goneText What stands in place of a post that has gone.
 * @param {(post: Api.RoomPost) => HTMLElement & {update: (post: Api.RoomPost) => void}} view.create
 * @param {(id: number) => Api.RoomPost | undefined} [view.find] A post that has only dropped out of the list.
 * @param {(behind: {isBehind: boolean, fresh: number}) => void} [view.onShow] `fresh` posts are held back.
 * @param {AbortSignal} signal
 */
export function steadyList({ label, goneText, create, find, onShow }, signal) {
  const element = h("ol", { class: "stack tight", "aria-label": label, tabindex: -1 });
  /** @type {Api.RoomPost[]} */
  let wanted = [];
  /** @type {{key: string, post: Api.RoomPost, isGone: boolean}[]} */
  let rows = [];
  let [lastUse, isBehind] = [performance.now(), false];

  const present = () => rows.filter(({ isGone }) => !isGone);

  const draw = keyedList(element, {
    key: (/** @type {typeof rows[number]} */ { key }) => key,
    create: ({ post }) => create(post),
    update(card, { post, isGone }) {
      if (!isGone) return card.update(post);
      if (card.classList.contains("room-gone")) return;
      card.style.height = `${card.getBoundingClientRect().height}px`;
      if (card.contains(document.activeElement)) card.focus({ preventScroll: true });
      card.classList.add("room-gone");
      fill(card, muted(goneText));
    },
  });

  /** @param {Api.RoomPost[]} posts */
  function show(posts) {
    wanted = posts;
    const byId = new Map(posts.map((post) => [post.id, post]));
    for (const row of present()) {
      const post = byId.get(row.post.id) ?? find?.(row.post.id);
      Object.assign(row, post ? { post } : { isGone: true });
    }
    if (!present().length && !isInUse()) rows = [];
    const shown = new Set(present().map(({ post }) => post.id));
    const end = posts.map(({ id }) => shown.has(id)).lastIndexOf(true) + 1;
    rows.push(...posts.slice(end).map(newRow));
    isBehind =
      rows.length !== posts.length || rows.some((row, i) => row.isGone || row.post !== posts[i]);
    draw(rows);
    onShow?.({ isBehind, fresh: posts.slice(0, end).filter(({ id }) => !shown.has(id)).length });
  }

  let made = 0;
  /** @param {Api.RoomPost} post */
  const newRow = (post) => ({ key: String(made++), post, isGone: false });

  function settle() {
    const kept = new Map(present().map((row) => [row.post.id, row]));
    rows = wanted.map((post) => kept.get(post.id) ?? newRow(post));
    lastUse = performance.now();
    show(wanted);
  }

  const isInUse = () =>
    (matchMedia("(hover: hover)").matches && element.matches(":hover")) ||
    (element.contains(document.activeElement) && isByKeyboard) ||
    Boolean(document.querySelector("dialog[open]"));

  let isByKeyboard = false;
  for (const type of ["pointerdown", "touchmove", "scroll", "keydown"]) {
    const note = () => {
      lastUse = performance.now();
      if (type !== "scroll") isByKeyboard = type === "keydown";
    };
    addEventListener(type, note, { signal, passive: true, capture: true });
  }
  const isLeftAlone = () => performance.now() - lastUse > REST_MS && !isInUse();
  every(1000, () => isBehind && isLeftAlone() && settle(), signal);
  return Object.assign(element, { show, settle });
}
