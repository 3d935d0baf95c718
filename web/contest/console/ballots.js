/** The ballots themselves. Each value narrows the selection when pressed. */

import { moment, rowButton } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { filterButton } from "./bursts.js";
import { shortened } from "./selection.js";

/** @typedef {Api.BallotList["ballots"][number]} Ballot */

const secret = () => h("span", { class: "muted" }, t("contest.ballot.secret"));

/**
 * @param {import("../live-contest.js").LiveContest} live
 * @param {Ballot[]} ballots
 * @param {object} options
 * @param {(part: import("./selection.js").Filter) => unknown} options.narrow
 * @param {(id: number) => unknown} options.onVoid
 */
export function ballotTable(live, ballots, { narrow, onVoid }) {
  /** @param {Ballot} ballot */
  const outcome = (ballot) =>
    ballot.void
      ? h("span", { class: "badge bad", title: ballot.void_reason }, t("contest.void.is"))
      : rowButton(t("contest.void.one"), String(ballot.id), () => onVoid(ballot.id));
  return table(
    t("contest.ballots"),
    [
      {
        label: t("contest.column.number"),
        cell: ({ id, status }) => [
          id,
          status === "provisional" && h("small", null, t("contest.ballot.provisional")),
        ],
      },
      { label: t("plot.time"), cell: ({ at }) => (at ? moment(live, at) : secret()) },
      {
        label: t("contest.column.candidate"),
        cell: ({ candidate, candidate_id }) =>
          filterButton(candidate, () => narrow({ candidate_id })),
      },
      {
        label: t("contest.column.voter"),
        cell: ({ voter }) => filterButton(shortened(voter), () => narrow({ voter })),
      },
      {
        label: t("contest.column.address"),
        cell: ({ address }) =>
          address ? filterButton(shortened(address), () => narrow({ address })) : secret(),
      },
      { label: t("event.actions"), cell: outcome, numeric: true },
    ],
    ballots,
  );
}
