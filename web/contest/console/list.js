import { eventTable, watchEvents } from "../../console/event-table.js";
import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { setQuery } from "../../core/router.js";
import { pagedView } from "../../ui/paged.js";
import { pageIn } from "../../ui/pager.js";
import { notice } from "../../ui/states.js";
import { linkButton } from "./parts.js";

const PER_PAGE = 25;

/** @param {import("../../core/router.js").Page} page */
export default async function list({ root, query, signal, setTitle }) {
  const title = t("console.contests");
  setTitle(title);
  /** @param {{contests: import("../../core/events.js").Listed[], total: number}} answer @param {number} page */
  function draw({ contests, total }, page) {
    setQuery({ page: page > 1 ? page : "" });
    const events = contests.map((contest) => ({ ...contest, path: `/contests/${contest.id}` }));
    const empty = notice({ title: t("contest.none"), text: t("console.none.contest") });
    return total ? eventTable(title, events) : empty;
  }
  const contests = pagedView(
    {
      read: (query, signal) => get("/contests", { query, signal }),
      draw,
      perPage: PER_PAGE,
      page: pageIn(query),
    },
    signal,
  );
  watchEvents(contests.refresh, signal);
  const create = linkButton("/console/contests/new", t("console.new.contest"), "primary");
  fill(root, h("div", { class: "row spread" }, h("h1", null, title), create), contests);
  await contests.ready;
}
