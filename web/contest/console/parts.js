/** Small pieces that the console's pages share. */

import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { downloadLink } from "../../ui/download.js";
import { field } from "../../ui/form.js";
import { portrait } from "../portrait.js";

/** @typedef {import("../../core/dom.js").Child} Child */

/** @param {string} title @param {Child} actions Beside the title. @param {Child[]} children */
export const section = (title, actions, ...children) =>
  h(
    "section",
    { class: "stack" },
    h(
      "div",
      { class: "row spread" },
      h("h2", { tabindex: -1 }, title),
      actions && h("div", { class: "row" }, actions),
    ),
    ...children,
  );

/** @param {string} text */
export const hint = (text) => h("p", { class: "muted" }, text);

/** @param {string} href @param {string} label @param {string} [look] */
export const linkButton = (href, label, look = "") =>
  h("a", { class: `button ${look}`, href }, label);

/** Links to an export in both formats. @param {string} path Without its extension. @param {string} what */
export const downloads = (path, what) =>
  ["xlsx", "csv"].map((format) =>
    downloadLink(
      t("contest.download", { what, format: format.toUpperCase() }),
      `${path}.${format}`,
    ),
  );

/** A candidate in a table. @param {import("../live-contest.js").Candidate} candidate */
export const person = (candidate) =>
  h(
    "div",
    { class: "contest-person" },
    portrait(candidate),
    h(
      "div",
      null,
      h("b", null, candidate.name),
      candidate.disqualified && [" ", h("span", { class: "badge bad" }, t("contest.disqualified"))],
      h("p", { class: "hint" }, candidate.occupation),
    ),
  );

/** Why ballots are struck out. @param {import("../live-contest.js").Contest} contest */
export const voidReasonField = ({ receipts }) =>
  field({
    name: "reason",
    label: t("contest.reason"),
    hint: receipts ? t("contest.void.public") : undefined,
    maxlength: 1000,
    required: true,
  });
