import { eventTable } from "../../console/event-table.js";
import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { setQuery } from "../../core/router.js";
import { pageIn } from "../../ui/pager.js";
import { notice } from "../../ui/states.js";
import { paged } from "./paged.js";
import { linkButton } from "./parts.js";

const PER_PAGE = 25;

/** @param {import("../../core/router.js").Page} page */
export default async function list({ root, query, signal, setTitle }) {
  const title = t("console.contests");
  setTitle(title);
  /** @param {{page: number, per_page: number}} paging */
  async function read(paging) {
    const { contests, total } = await get("/contests", { query: paging, signal });
    const events = contests.map((/** @type {{id: number}} */ contest) => ({
      ...contest,
      path: `/contests/${contest.id}`,
    }));
    const empty = notice({ title: t("contest.none"), text: t("console.none.contest") });
    return { total, content: total ? eventTable(title, events) : empty };
  }
  const contests = paged(PER_PAGE, read, (page) => setQuery({ page: page > 1 ? page : "" }));
  const create = linkButton("/console/contests/new", t("console.new.contest"), "primary");
  fill(root, h("div", { class: "row spread" }, h("h1", null, title), create), contests);
  await contests.show(pageIn(query));
}
