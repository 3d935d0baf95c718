/** The whole ranking, its exports, and the way to a final. */
import { panel } from "../../console/panel.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { formatNumber, t } from "../../core/i18n.js";
import { button } from "../../ui/action.js";
import { notice } from "../../ui/states.js";
import { startFinal } from "./final.js";
import { openFrame } from "./frame.js";
import { paged } from "./paged.js";
import { downloads, person, section } from "./parts.js";

const PER_PAGE = 25;

/** @param {import("../../core/router.js").Page} page */
export default async function results(page) {
  const live = await openFrame(page, "results");
  const title = t("contest.ranking");
  let totalWhenRead = live.contest.total;
  const refresh = button(t("contest.refresh"), () => ranking.show(), { class: "small" });
  const offerRefresh = () =>
    refresh.setAttribute("aria-disabled", String(totalWhenRead === live.contest.total));
  const ranking = paged(PER_PAGE, async (paging) => {
    totalWhenRead = live.contest.total;
    offerRefresh();
    const { candidates, total } = await live.get("/candidates", {
      ...paging,
      sort: "votes",
      all: true,
    });
    return {
      total,
      content: total ? rankTable(title, candidates) : notice({ title: t("contest.nobody") }),
    };
  });
  live.onChange(offerRefresh);
  live.onEdit(() => ranking.show());

  const exports = panel(
    t("contest.export"),
    t("contest.export.advice"),
    h("div", { class: "row" }, downloads(`${live.path}/results`, t("contest.results"))),
    h("div", { class: "row" }, downloads(`${live.path}/ballots`, t("contest.ballots"))),
  );
  const start = button(t("contest.final"), () => startFinal(live), { class: "primary small" });
  const final = panel(
    t("contest.final.heading"),
    t("contest.final.advice"),
    h("div", { class: "row" }, start),
  );
  page.root.append(
    h("div", { class: "contest-columns contest-even" }, exports, final),
    section(title, refresh, ranking),
  );
  await ranking.show();
}

/** @param {string} title @param {import("../live-contest.js").Candidate[]} candidates */
const rankTable = (title, candidates) =>
  table(
    title,
    [
      { label: t("contest.column.rank"), cell: ({ rank }) => h("b", null, rank ?? "–") },
      { label: t("contest.column.candidate"), cell: person },
      { label: t("contest.column.number"), cell: ({ number }) => number, numeric: true },
      {
        label: t("contest.column.votes"),
        cell: ({ votes = 0 }) => h("b", null, formatNumber(votes)),
        numeric: true,
      },
    ],
    candidates,
    { cards: false },
  );
