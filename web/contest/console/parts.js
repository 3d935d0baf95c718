/** Small pieces that a contest's pages in the console share. */

import { reasonField } from "../../console/parts.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { downloadLink } from "../../ui/download.js";
import { badge, hint } from "../../ui/parts.js";
import { portrait } from "../portrait.js";

/** Links to an export in both formats. @param {string} path Without its extension. @param {string} what */
export const downloads = (path, what) =>
  ["xlsx", "csv"].map((format) =>
    downloadLink(
      t("contest.download", { what, format: format.toUpperCase() }),
      `${path}.${format}`,
    ),
  );

/** A candidate in a table. @param {Api.Candidate} candidate */
export const person = (candidate) =>
  h(
    "div",
    { class: "line contest-person" },
    portrait(candidate),
    h(
      "div",
      null,
      h("b", null, candidate.name),
      candidate.disqualified && [" ", badge("bad", t("contest.disqualified"))],
      hint(candidate.occupation),
    ),
  );

/** Why ballots are struck out. @param {Api.Contest} contest */
export const voidReasonField = ({ receipts }) =>
  reasonField(t("contest.reason"), {
    hint: receipts ? t("contest.void.public") : undefined,
    maxlength: 1000,
    autocomplete: "on",
    required: true,
  });
