/** Small pieces that any page is built from. */
import { h, setText } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";

/** Side by side, wrapping where they must. @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** One below another. @param {Child[]} children */
export const stack = (...children) => h("div", { class: "stack" }, ...children);

/** @param {Child[]} text */
export const muted = (...text) => h("p", { class: "muted" }, ...text);

/** Smaller than `muted`. @param {Child[]} text */
export const hint = (...text) => h("p", { class: "hint" }, ...text);

/** @param {string} tone "good", "warn", "bad", "info" or none. @param {Child[]} text */
export const callout = (tone, ...text) => h("p", { class: `callout ${tone}` }, ...text);

/** @param {string} tone As for a callout. @param {string} text */
export const badge = (tone, text) => h("span", { class: `badge ${tone}` }, text);

/** @param {string} href @param {Child} label @param {string} [look] */
export const linkButton = (href, label, look = "") =>
  h("a", { class: `button ${look}`, href }, label);

const TONES = { draft: "draft", scheduled: "info", open: "good pulse", paused: "warn", closed: "" };

/** The state of an event. @param {Api.RushState} state */
export const stateBadge = (state) => badge(TONES[state], t(`state.${state}`));

/**
 * A card with a title, and a line that says what it is for.
 * @param {string} title
 * @param {Child} advice
 * @param {Child[]} children
 */
export const panel = (title, advice, ...children) =>
  h("section", { class: "card stack" }, h("h2", null, title), advice && muted(advice), ...children);

/**
 * The parts of a `stat`: a count, and a label that agrees with it.
 * @param {string} key The label's words.
 */
export function stat(key) {
  const [number, label] = [h("b", null, "–"), h("span", null, t(key))];
  /** @param {number | undefined} count */
  function show(count) {
    setText(number, count === undefined ? "–" : formatNumber(count));
    setText(label, t(key, { count: count ?? 0 }));
  }
  return { number, label, show };
}
