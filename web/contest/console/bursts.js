/** The busiest addresses and minutes. Each can be picked, to see its ballots. */

import { disclosure } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { formatNumber, locale, t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { button } from "../../ui/action.js";
import { badge, muted } from "../../ui/parts.js";
import { duringMinute, shortened } from "./selection.js";

/** @import { Columns } from "../../console/table.js" */
/** @import { Filter } from "./selection.js" */

const FIRST_ROWS = 5;
/** @param {number} share */
const percent = (share) => share.toLocaleString(locale, { style: "percent" });

/** A value that selects its ballots when pressed.
 * @param {string} label @param {() => unknown} pick */
export const filterButton = (label, pick) =>
  button(label, pick, { class: "quiet small contest-filter-button" });

/**
 * @param {Api.BurstReport} answer
 * @param {string} zone
 * @param {(filter: Filter) => unknown} select
 */
export function bursts({ addresses, minutes }, zone, select) {
  if (!addresses.length) return muted(t("contest.bursts.none"));
  /** @param {string} minute */
  const when = (minute) => formatTime(minute, zone, { year: undefined });
  /** @param {Api.Burst} burst @param {string} label @param {number} ballots @param {Filter} filter */
  const part = (burst, label, ballots, filter) => [
    filterButton(label, () => select(filter)),
    h("span", { class: "hint" }, percent(ballots / burst.ballots)),
  ];
  /** @param {Api.Burst} burst */
  const both = ({ address, minute }) => ({ address, ...duringMinute(minute) });
  /** @param {(burst: Api.Burst) => Filter} whole @returns {Columns<Api.Burst>} */
  const totals = (whole) => [
    { label: t("contest.ballots"), cell: ballotCount, numeric: true },
    { label: t("contest.column.voters"), cell: ({ voters }) => voters, numeric: true },
    {
      label: t("contest.column.favourite"),
      cell: (b) =>
        part(b, b.candidate, b.candidate_ballots, { ...whole(b), candidate_id: b.candidate_id }),
    },
  ];
  return [
    report(t("contest.bursts.addresses"), addresses, [
      {
        label: t("contest.column.address"),
        cell: ({ address }) => filterButton(shortened(address), () => select({ address })),
      },
      ...totals(({ address }) => ({ address })),
      {
        label: t("contest.column.busiestMinute"),
        cell: (b) => part(b, when(b.minute), b.minute_ballots, both(b)),
      },
    ]),
    report(t("contest.bursts.minutes"), minutes, [
      {
        label: t("contest.column.minute"),
        cell: ({ minute }) => filterButton(when(minute), () => select(duringMinute(minute))),
      },
      ...totals(({ minute }) => duringMinute(minute)),
      {
        label: t("contest.column.busiestAddress"),
        cell: (b) => part(b, shortened(b.address), b.address_ballots, both(b)),
      },
    ]),
  ];
}

/** @param {Api.Burst} burst */
const ballotCount = (burst) => [
  burst.void > 0 && badge("bad", t("contest.void.count", { count: burst.void })),
  " ",
  h("b", null, formatNumber(burst.ballots)),
];

/** @param {string} title @param {Api.Burst[]} rows @param {Columns<Api.Burst>} columns */
function report(title, rows, columns) {
  const rest = rows.slice(FIRST_ROWS);
  const more = t("contest.bursts.more", { count: rest.length });
  return h(
    "div",
    { class: "contest-report" },
    h("h3", null, title),
    table(title, columns, rows.slice(0, FIRST_ROWS)),
    rest.length > 0 && disclosure(more, table(more, columns, rest)),
  );
}
