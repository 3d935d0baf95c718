/** A contest's state, deadline and rules, in words. */
import { now } from "../core/clock.js";
import { h, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { time } from "../core/time.js";
import { countdown } from "../ui/countdown.js";
import { stateBadge } from "../ui/parts.js";

/** The opening or the close that is to come. @param {Api.Contest} contest */
export function deadlineOf({ state, opens_at, closes_at }) {
  if (state === "scheduled" && opens_at) return { label: t("time.until.scheduled"), at: opens_at };
  if (state === "paused" && opens_at && Date.parse(opens_at) > now()) {
    return { label: t("contest.dueIn"), at: opens_at };
  }
  if (state === "open" && closes_at) return { label: t("time.until.open"), at: closes_at };
}

/** @param {Api.Contest} contest */
export function rulesOf(contest) {
  const { allowance: whole, votes_per_category: each, votes_per_candidate: most, period } = contest;
  const inCategories = each * (contest.categories?.length ?? 0);
  const count = inCategories ? each : whole;
  let allowance = t(inCategories ? `contest.rules.category.${period}` : `contest.rules.${period}`, {
    count,
  });
  if (whole < inCategories) allowance = t("contest.rules.inAll", { allowance, count: whole });
  return most < count ? t("contest.rules.each", { allowance, count: most }) : allowance;
}

/** The state, and beside it two lines in any state, so that nothing below it moves.
 * @param {import("./live-contest.js").LiveContest} live */
export function statusLine(live) {
  const element = h("div", { class: "line contest-status" });
  function draw() {
    const { state, time_zone } = live.contest;
    const deadline = deadlineOf(live.contest);
    redraw(element, [state, deadline, time_zone], () => [
      stateBadge(state),
      deadline
        ? h(
            "p",
            null,
            h("span", null, deadline.label, " ", countdown(deadline.at, live.signal, draw)),
            time(deadline.at, time_zone),
          )
        : h("p", null, t(`contest.state.${state}`)),
    ]);
  }
  live.onChange(draw);
  return element;
}
