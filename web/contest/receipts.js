/** The way to the public count. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** Why a contest's ballots are not public, if they are not.
 * @param {Api.Contest} contest */
export function whyUnpublished({ receipts, state, results }) {
  if (!receipts) return "receipts_private";
  if (state !== "closed") return "not_closed";
  return results === "hidden" ? "results_hidden" : undefined;
}

/** @param {import("./live-contest.js").LiveContest} live */
export function checkLink(live) {
  const link = h("a", { href: `${live.path}/receipts` }, t("contest.check"));
  live.onChange(() => {
    link.hidden = Boolean(whyUnpublished(live.contest));
  });
  return link;
}
