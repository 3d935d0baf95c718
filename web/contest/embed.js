/** The scoreboard that other sites may frame. */

import { fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { byline } from "../ui/brand.js";
import { categoryMenu } from "./categories.js";
import { loadContest } from "./live-contest.js";
import { rowsIn, scoreboard } from "./scoreboard.js";
import { statusLine } from "./status.js";
import { undecidedLine } from "./undecided.js";

const USUAL_ROWS = 5;

/** @param {Page} page */
export default async function embed(page) {
  const live = await loadContest(page);
  const [title, total] = [h("h1", { class: "headline" }), h("b", { class: "numeric" })];
  const link = h("a", { class: "button primary small", href: live.path, target: "_blank" });
  live.follow();
  live.onChange(() => {
    const { contest } = live;
    page.setTitle(contest.title);
    setText(title, contest.title);
    setText(total, t("contest.votes", { count: contest.total }));
    setText(link, contest.state === "open" ? t("contest.vote") : t("contest.everyone"));
  });
  page.root.classList.add("contest-embed");
  fill(
    page.root,
    byline(page.signal),
    title,
    statusLine(live),
    categoryMenu(live),
    scoreboard(live, rowsIn(page.query, USUAL_ROWS)),
    undecidedLine(live, "small muted"),
    h("p", { class: "row spread" }, total, link),
  );
}
