/** The voter's page. */

import { fill, h, redraw } from "../core/dom.js";
import { hasDuty } from "../core/duty.js";
import { t } from "../core/i18n.js";
import { about, cover } from "../ui/cover.js";
import { callout, stack, stat } from "../ui/parts.js";
import { candidateList } from "./candidate-list.js";
import { categoryMenu } from "./categories.js";
import { loadContest } from "./live-contest.js";
import { checkLink } from "./receipts.js";
import { statusLine } from "./status.js";
import { submissionLink } from "./submission-call.js";
import { undecidedLine } from "./undecided.js";
import { voteBar } from "./vote-bar.js";
import { Voter } from "./voter.js";

/** @import { LiveContest } from "./live-contest.js" */

const RESULT_ROWS = 5;

/** @param {Page} page */
export default async function gallery(page) {
  const live = await loadContest(page);
  const voter = new Voter(live);
  // Results that come later are offered by the vote bar, since adding them would move the cards.
  const isDecided = () => live.contest.state === "closed" && live.contest.results === "live";
  const [list, results] = await Promise.all([
    candidateList(live, voter, page.query),
    isDecided() && finalResults(live),
    voter.join(),
  ]);
  const total = stat("contest.total");
  const links = h(
    "p",
    { class: "row small" },
    submissionLink(live),
    h("a", { href: `${live.path}/board` }, t("contest.board")),
    checkLink(live),
    hasDuty("read", live.path) && h("a", { href: `/console${live.path}` }, t("contest.manage")),
  );
  const facts = h(
    "div",
    { class: "row contest-header" },
    statusLine(live),
    h("p", { class: "stat" }, total.number, total.label),
    links,
  );
  const [header, description] = [cover(h("h1"), facts), about()];
  live.onChange(() => {
    page.setTitle(live.contest.title);
    header.update(live.contest);
    description.update(live.contest);
    total.show(live.contest.total);
    if (results) results.hidden = !isDecided();
  });
  fill(
    page.root,
    header,
    description,
    linksToFinals(live),
    results,
    list,
    voteBar(live, voter, () => Boolean(results)),
  );
}

/** Old links and printed slips lead here after the vote has moved on.
 * @param {LiveContest} live */
function linksToFinals(live) {
  const element = stack();
  live.onChange(() => {
    const { finals } = live;
    element.hidden = !finals.length;
    redraw(element, finals, () =>
      finals.map(({ href, title }) =>
        callout("info", t("contest.final.follows"), " ", h("a", { href }, title)),
      ),
    );
  });
  return element;
}

/** @param {LiveContest} live */
async function finalResults(live) {
  const { scoreboard } = await import("./scoreboard.js");
  return h(
    "section",
    { class: "card stack" },
    h("div", { class: "row spread" }, h("h2", null, t("contest.results")), categoryMenu(live)),
    undecidedLine(live, "callout warn"),
    scoreboard(live, RESULT_ROWS),
  );
}
