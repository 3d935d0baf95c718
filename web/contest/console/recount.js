import { table } from "../../console/table.js";
import { t } from "../../core/i18n.js";
import { callout } from "../../ui/parts.js";
import { describeUndecided } from "../undecided.js";

const MOST_DIFFERENCES = 100;

/** Counts the ballots afresh, and says how that compares with the scoreboard.
 * @param {import("../live-contest.js").LiveContest} live */
export async function recount(live) {
  const { matches, differences, ...counts } = await live.getSlowly("/recount");
  const undecided = ` ${describeUndecided(counts)}`.trimEnd();
  if (matches) return callout("good", t("contest.recount.same", counts), undecided);
  /** @type {Api.Recount["differences"]} */
  const rows = differences.slice(0, MOST_DIFFERENCES);
  const candidates = await live.candidates(rows.map(({ candidate_id }) => candidate_id));
  return [
    callout("bad", t("contest.recount.differs", counts), undecided),
    table(
      t("contest.recount"),
      [
        {
          label: t("contest.column.candidate"),
          cell: (row) =>
            candidates.find(({ id }) => id === row.candidate_id)?.name ?? row.candidate_id,
        },
        {
          label: t("contest.recount.where"),
          cell: ({ where }) => t(`contest.recount.where.${where}`),
        },
        { label: t("contest.recount.shown"), cell: ({ shown }) => shown, numeric: true },
        { label: t("contest.recount.counted"), cell: ({ counted }) => counted, numeric: true },
      ],
      rows,
    ),
  ];
}
