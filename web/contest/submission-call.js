/** The invitation to enter a contest, while it takes submissions. */
import { now } from "../core/clock.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** Where submissions stand. @param {Api.Contest} contest */
export function submissionStage({ submissions, state, submissions_open_at, submissions_close_at }) {
  if (!submissions || state === "closed") return "closed";
  if (Date.parse(submissions_close_at ?? "") <= now()) return "closed";
  return state === "draft" || Date.parse(submissions_open_at ?? "") > now() ? "early" : "open";
}

/** It stays after they close, since entrants come back for the outcome.
 * @param {import("./live-contest.js").LiveContest} live */
export function submissionLink(live) {
  const element = h("a", { href: `${live.path}/enter` });
  live.onChange(() => {
    const isOver = submissionStage(live.contest) === "closed";
    element.hidden = !live.contest.submissions;
    element.className = isOver ? "" : "button spark small";
    element.textContent = isOver ? t("contest.enter.outcome") : t("contest.enter");
  });
  return element;
}
