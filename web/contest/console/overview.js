/** A draft's steps, or a running contest's totals and addresses. */

import { pageOf } from "../../console/event/frame.js";
import { projectorPanel, sharePanels } from "../../console/event/share.js";
import { stepsOrDashboard } from "../../console/event/steps.js";
import { titleRow } from "../../console/parts.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { badge, callout, linkButton, row, stat } from "../../ui/parts.js";
import { categoryMenu } from "../categories.js";
import { scoreboard } from "../scoreboard.js";
import { standings } from "../standings.js";
import { undecidedLine } from "../undecided.js";

/** @import { ContestConsole } from "./kind.js" */

const LEADERS = 10;

/** @param {Page} page @param {ContestConsole} live */
export default function overview(page, live) {
  const { final_of } = live.contest;
  if (final_of) {
    const href = `/console/contests/${final_of}/results`;
    const link = h("a", { href }, t("contest.final.origin"));
    page.root.append(callout("info", t("contest.final.is"), " ", link));
  }
  page.root.append(stepsOrDashboard(live, () => dashboard(live)));
}

/** @param {ContestConsole} live */
function dashboard(live) {
  const [total, lead, candidates] = ["total", "lead", "candidates"].map((name) =>
    stat(`contest.stat.${name}`),
  );
  const secrecy = badge("warn", t("contest.secret"));
  live.onChange(() => {
    const [first, second] = standings(live.talliesIn() ?? new Map());
    total.show(live.contest.total);
    lead.show(second && first.votes - second.votes);
    candidates.show(live.contest.candidates);
    secrecy.hidden = live.contest.results !== "hidden";
  });
  const totals = [total, lead, candidates].map(({ number, label }) =>
    h("li", { class: "card stat" }, number, label),
  );
  const leaders = h(
    "section",
    { class: "card stack" },
    titleRow(t("contest.leaders"), secrecy),
    categoryMenu(live),
    scoreboard(live, LEADERS),
    undecidedLine(live, "muted", { always: true }),
    row(linkButton(pageOf(live, "results"), t("contest.results.all"), "small")),
  );
  const projector = projectorPanel(live, t("contest.share.projector.advice"));
  return [
    h("ul", { class: "grid console-trio contest-totals" }, totals),
    h("div", { class: "event-columns event-uneven" }, leaders, sharePanels(live, projector)),
  ];
}
