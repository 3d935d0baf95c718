/** The whole ranking, its exports, and the way to a final. */

import { section } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { formatNumber, t } from "../../core/i18n.js";
import { onNewValue } from "../../core/notifier.js";
import { hasRole } from "../../core/session.js";
import { button, disable } from "../../ui/action.js";
import { pagedView } from "../../ui/paged.js";
import { panel, row } from "../../ui/parts.js";
import { notice } from "../../ui/states.js";
import { categoryMenu } from "../categories.js";
import { undecidedLine } from "../undecided.js";
import { startFinal } from "./final.js";
import { downloads, person } from "./parts.js";

const PER_PAGE = 25;

/** @param {Page} page @param {import("./kind.js").ContestConsole} live */
export default async function results(page, live) {
  const title = t("contest.ranking");
  let totalWhenRead = live.contest.total;
  const refresh = button(t("contest.refresh"), () => ranking.show(), { class: "small" });
  const offerRefresh = () =>
    disable(refresh, totalWhenRead === live.contest.total && t("contest.ranking.current"));

  /** @param {{page: number, per_page: number}} paging @param {AbortSignal} signal */
  async function read(paging, signal) {
    const votes = live.contest.total;
    const query = { ...paging, sort: "votes", all: true, category_id: live.category?.id };
    return { ...(await live.get("/candidates", query, signal)), votes };
  }

  /** @param {Api.CandidateList & {votes: number}} answer */
  function draw({ candidates, total, votes }) {
    totalWhenRead = votes;
    offerRefresh();
    return total ? rankTable(title, candidates) : notice({ title: t("contest.nobody") });
  }
  const ranking = pagedView({ read, draw, perPage: PER_PAGE }, page.signal);
  const showFirstPage = () => ranking.show(1);
  live.onChange(offerRefresh);
  onNewValue(live.onChange, () => live.category?.id, showFirstPage);
  live.onEdit(ranking.refresh);

  const exports = panel(
    t("contest.export"),
    t("contest.export.advice"),
    row(downloads(`${live.path}/results`, t("contest.results"))),
    row(downloads(`${live.path}/ballots`, t("contest.ballots"))),
  );
  const start = button(t("contest.final"), () => startFinal(live), { class: "primary small" });
  const final = panel(t("contest.final.heading"), t("contest.final.advice"), row(start));
  page.root.append(
    undecidedLine(live, "callout warn", { always: true }),
    h("div", { class: "event-columns" }, exports, hasRole("operator") && final),
    section(title, [categoryMenu(live), refresh], ranking),
  );
  await ranking.ready;
}

/** @param {string} title @param {Api.Candidate[]} candidates */
const rankTable = (title, candidates) =>
  table(
    title,
    [
      { label: t("contest.column.rank"), cell: ({ rank }) => h("b", null, rank ?? "–") },
      { label: t("contest.column.candidate"), cell: person },
      { label: t("contest.column.number"), cell: ({ number }) => `${number}`, numeric: true },
      {
        label: t("contest.column.votes"),
        cell: ({ votes = 0 }) => h("b", null, formatNumber(votes)),
        numeric: true,
      },
    ],
    candidates,
    { cards: false },
  );
