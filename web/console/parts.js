/** Small pieces that all of the console's pages share. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { time } from "../core/time.js";
import { button } from "../ui/action.js";
import { field } from "../ui/form.js";

/** @param {Child} text */
export const muted = (text) => h("p", { class: "muted" }, text);

/** @param {string} tone "good", "warn", "bad", "info" or none. @param {Child[]} text */
export const callout = (tone, ...text) => h("p", { class: `callout ${tone}` }, ...text);

/** @param {string} tone As for a callout. @param {string} text */
export const badge = (tone, text) => h("span", { class: `badge ${tone}` }, text);

/** @param {string} href @param {string} label @param {string} [look] */
export const linkButton = (href, label, look = "") =>
  h("a", { class: `button ${look}`, href }, label);

/** A button in a row, which a screen reader names with the row's subject.
 * @param {string} label @param {string} subject @param {Run} run */
export const rowButton = (label, subject, run, look = "quiet") =>
  button(label, run, {
    class: `small ${look}`,
    "aria-label": t("console.about", { label, subject }),
  });

/** @param {string} summary @param {Child} content */
export const disclosure = (summary, content) =>
  h("details", null, h("summary", null, summary), content);

/** @param {string} title @param {Child} beside */
export const pageHeading = (title, beside) =>
  h("div", { class: "row spread" }, h("h1", null, title), beside);

/** The title can be given the focus. @param {string} title @param {Child[]} actions */
export const titleRow = (title, ...actions) =>
  h(
    "div",
    { class: "row spread" },
    h("h2", { tabindex: -1 }, title),
    h("div", { class: "row" }, ...actions),
  );

/** @param {string} title @param {Child} actions Beside the title. @param {Child[]} children */
export const section = (title, actions, ...children) =>
  h("section", { class: "stack" }, titleRow(title, actions), ...children);

/** @param {string} label @param {Record<string, unknown>} [more] As for `field`. */
export const reasonField = (label, more) =>
  field({ name: "reason", label, maxlength: 500, autocomplete: "off", ...more });

/** To the second, on the event's clocks. @param {import("./event/kind.js").Live} live @param {string} instant */
export const moment = ({ event }, instant) =>
  time(instant, event.time_zone, { year: undefined, second: "2-digit" });
