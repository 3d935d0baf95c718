/** Plots of votes over time. */
import { plot } from "../../console/plot.js";
import { t } from "../../core/i18n.js";
import { formatDuration } from "../../core/time.js";

// The plot has this many styles of line.
const MOST_LINES = 6;

/**
 * @param {import("../live-contest.js").LiveContest} live
 * @param {import("./selection.js").Filter} filter
 * @param {AbortSignal} signal
 * @returns {Promise<Api.VoteTimeline>}
 */
export const readTimeline = (live, filter, signal) =>
  live.get("/timeline", { ...filter, ids: filter.candidate_id }, signal);

/**
 * The counted votes of those whom a selection favours most, and beside them the ballots that are secret or do not count.
 * @param {Api.VoteTimeline} counts
 * @param {string} timeZone
 */
export function timeline(counts, timeZone) {
  const start = Date.parse(counts.start ?? ""); // null only where there are no points
  const step = counts.step_seconds * 1000;
  const totals = [
    { name: t("contest.ballots.secret"), votes: counts.secret },
    { name: t("contest.ballot.provisional"), votes: counts.provisional },
    { name: t("contest.void.ballots"), votes: counts.void },
  ].filter(({ votes }) => votes.some(Boolean));
  const lines = [...totals, ...counts.series]
    .filter(({ votes }) => votes.some(Boolean))
    .slice(0, MOST_LINES);
  // These keep their place among the lines, but go last in the legend.
  lines.push(...lines.splice(0, totals.length));
  const label = t("contest.timeline", { step: formatDuration(counts.step_seconds) });
  return plot(
    {
      label: lines.length === 1 ? t("console.about", { label, subject: lines[0].name }) : label,
      timeZone,
      step,
    },
    lines.map(({ name, votes }) => ({
      name,
      points: votes.map((count, i) => [start + i * step, count]),
    })),
  );
}
