/** Moderating by keyboard. A key presses the button of the focused post that names it. */

import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { press } from "../../ui/action.js";

/** @type {WeakMap<Element, Run>} */
const runs = new WeakMap();

/** Lets a key do what a button does. @param {HTMLElement} control @param {string} key @param {Run} run */
export function withKey(control, key, run) {
  control.setAttribute("aria-keyshortcuts", key);
  control.append(h("kbd", { "aria-hidden": true }, key));
  runs.set(control, run);
  return control;
}

/** @param {Element | null | undefined} card */
export function focusCard(card) {
  if (!(card instanceof HTMLElement)) return;
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
}

/** @param {Element} list */
export const cardsIn = (list) => [...list.querySelectorAll(".room-post:not(.room-gone)")];

/** The nearest post after or before a card. @param {Element} card @param {1 | -1} way */
export function neighbourOf(card, way) {
  const all = [...(card.parentElement?.children ?? [])];
  const beyond =
    way > 0 ? all.slice(all.indexOf(card) + 1) : all.slice(0, all.indexOf(card)).reverse();
  return beyond.find((other) => !other.matches(".room-gone"));
}

/** @param {HTMLElement[]} lists From left to right. @param {AbortSignal} signal */
export function followKeys(lists, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      target.closest("input, textarea, select, dialog")
    )
      return;
    const card = target.closest(".room-post");
    // With an input method or another alphabet, a letter is known only by its place.
    const key = /^(Arrow\w+|[a-z])$/i.test(event.key)
      ? event.key.toUpperCase()
      : event.code.replace("Key", "");
    const [first] = lists.flatMap(cardsIn);
    if (key === "J" || (card && key === "ARROWDOWN"))
      focusCard(card ? neighbourOf(card, 1) : first);
    else if (key === "K" || (card && key === "ARROWUP"))
      focusCard(card ? neighbourOf(card, -1) : first);
    else if (key === "H" || (card && key === "ARROWLEFT")) focusCard(cardsIn(lists[0])[0]);
    else if (key === "L" || (card && key === "ARROWRIGHT")) focusCard(cardsIn(lists[1])[0]);
    else {
      const control = [...(card?.querySelectorAll("button") ?? [])].find(
        (it) => it.getAttribute("aria-keyshortcuts") === key,
      );
      const run = control && runs.get(control);
      // A key that is held down would decide about posts that nobody has read.
      if (!control || !run || event.repeat) return;
      press(control, run);
    }
    event.preventDefault();
  }
  addEventListener("keydown", onKey, { signal });
  const keys = (/** @type {string[]} */ ...names) => names.map((name) => h("kbd", null, name));
  return h(
    "p",
    { class: "row small muted room-keys" },
    keys("J", "K"),
    t("room.keys.move"),
    keys("H", "L"),
    t("room.keys.column"),
    h("span", null, t("room.keys.act")),
  );
}
