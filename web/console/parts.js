/** Small pieces that all of the console's pages share. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { time } from "../core/time.js";
import { button } from "../ui/action.js";
import { downloadLink } from "../ui/download.js";
import { field } from "../ui/form.js";
import { row } from "../ui/parts.js";

/** For a public page, which opens beside the console. @param {string} href @param {string} label */
export const newTabButton = (href, label) =>
  h("a", { class: "button small", href, target: "_blank" }, label);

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
  h("div", { class: "row spread" }, h("h2", { tabindex: -1 }, title), row(...actions));

/** @param {string} title @param {Child} actions Beside the title. @param {Child[]} children */
export const section = (title, actions, ...children) =>
  h("section", { class: "stack" }, titleRow(title, actions), ...children);

/** @param {string} label @param {Record<string, unknown>} [more] As for `field`. */
export const reasonField = (label, more) =>
  field({ name: "reason", label, maxlength: 500, autocomplete: "off", ...more });

/** To the second, on the event's clocks. @param {import("./event/kind.js").Live} live @param {string} instant */
export const moment = ({ event }, instant) =>
  time(instant, event.time_zone, { year: undefined, second: "2-digit" });

/**
 * Tabs are links, so that each has an address.
 * @param {string} label What they choose between, for screen readers.
 * @param {{href: string, label: string, current: boolean}[]} links
 */
export const tabs = (label, links) =>
  h(
    "nav",
    { class: "tabs", "aria-label": label },
    links.map(({ href, label, current }) =>
      h("a", { href, "aria-current": current && "page" }, label),
    ),
  );

/** Links to an export in both formats.
 * @param {string} path Without its extension. @param {string} [what] Tells it from others on the page. */
export const exportLinks = (path, what) =>
  ["XLSX", "CSV"].map((format) => {
    const label = t("event.export", { format });
    return downloadLink(label, `${path}.${format.toLowerCase()}`, {
      "aria-label": what && `${label}: ${what}`,
    });
  });
