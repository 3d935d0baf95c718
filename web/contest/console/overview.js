/** A draft's steps, or a running contest's figures and addresses. */
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { figure } from "../../ui/figure.js";
import { view } from "../../ui/view.js";
import { scoreboard } from "../scoreboard.js";
import { standings } from "../standings.js";
import { openFrame, pageOf } from "./frame.js";
import { linkButton } from "./parts.js";
import { sharing } from "./share.js";
import { readProgress, steps } from "./steps.js";

/** @typedef {import("../live-contest.js").LiveContest} LiveContest */

const LEADERS = 10;

/** @param {import("../../core/router.js").Page} page */
export default async function overview(page) {
  const live = await openFrame(page, "overview");
  const body = h("div", { class: "stack" });
  live.onChange(() => {
    const isDraft = live.contest.state === "draft";
    redraw(body, isDraft, () => (isDraft ? preparing(live) : running(live)));
  });
  const { final_of } = live.contest;
  if (final_of) {
    const link = h(
      "a",
      { href: `/console/contests/${final_of}/results` },
      t("contest.final.origin"),
    );
    page.root.append(h("p", { class: "callout info" }, t("contest.final.is"), " ", link));
  }
  page.root.append(body);
}

/** @param {LiveContest} live */
function preparing(live) {
  const region = h("div");
  const progress = view(
    region,
    (signal) => readProgress(live, signal),
    (facts) => steps(live, facts),
    live.signal,
  );
  live.onEdit(() => region.isConnected && progress.refresh());
  const preview = h("a", { href: live.path }, t("contest.steps.preview"));
  return [region, h("p", null, preview)];
}

/** @param {LiveContest} live */
function running(live) {
  const [total, lead, candidates] = ["total", "lead", "candidates"].map((name) =>
    figure(`contest.figure.${name}`),
  );
  const addresses = h("div");
  const secrecy = h("span", { class: "badge warn" }, t("contest.secret"));
  live.onChange(() => {
    const [first, second] = standings(live.tallies ?? new Map());
    total.show(live.contest.total);
    lead.show(second && first.votes - second.votes);
    candidates.show(live.contest.candidates);
    secrecy.hidden = live.contest.results !== "hidden";
    redraw(addresses, live.contest.title, () => sharing(live));
  });
  const figures = [total, lead, candidates].map(({ number, label }) =>
    h("li", { class: "card stat" }, number, label),
  );
  const leaders = h(
    "section",
    { class: "card stack" },
    h("div", { class: "row spread" }, h("h2", null, t("contest.leaders")), secrecy),
    scoreboard(live, LEADERS),
    h(
      "div",
      { class: "row" },
      linkButton(pageOf(live, "results"), t("contest.results.all"), "small"),
    ),
  );
  return [
    h("ul", { class: "grid contest-figures" }, figures),
    h("div", { class: "contest-columns" }, leaders, addresses),
  ];
}
