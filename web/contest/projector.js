/** The scoreboard for a hall. It shows the public's view, even in an operator's browser. */

import { loadStyle } from "../core/bundles.js";
import { now } from "../core/clock.js";
import { fill, h, redraw, setText } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { byline } from "../ui/brand.js";
import { countdown } from "../ui/countdown.js";
import { banner } from "../ui/cover.js";
import { loopbackWarning } from "../ui/loopback.js";
import { projectorScreen, qrCode, shortAddress } from "../ui/projector.js";
import { categoryName, turnCategories } from "./categories.js";
import { loadContest } from "./live-contest.js";
import { rowsIn, scoreboard } from "./scoreboard.js";
import { deadlineOf } from "./status.js";
import { undecidedLine } from "./undecided.js";

const USUAL_ROWS = 8;
// A countdown without days has room for larger digits.
const DAY_MS = 86_400_000;

/** @param {Page} page */
export default async function projector(page) {
  // Its style is among the extras, so that no phone loads it.
  const [live] = await Promise.all([loadContest(page), loadStyle("contest/extra")]);
  const [title, total, unit] = [h("h1", { class: "headline" }), h("b"), h("span")];
  const clock = h("p", { class: "contest-stat contest-clock" });
  const picture = banner();
  const invitation = h("b");
  // Nobody can scan the screen that they hold.
  const link = h("a", { class: "button primary contest-way-in", href: live.path });
  live.follow();
  function draw() {
    const { contest } = live;
    const deadline = deadlineOf(contest);
    page.setTitle(contest.title);
    setText(title, contest.title);
    picture.update(contest);
    setText(total, formatNumber(contest.total));
    setText(unit, t("contest.total", { count: contest.total }));
    const offer =
      contest.state === "open" || contest.state === "closed" ? contest.state : "waiting";
    setText(invitation, t(`contest.scan.${offer}`));
    setText(link, contest.state === "open" ? t("contest.vote") : t("contest.everyone"));
    clock.classList.toggle("contest-soon", Date.parse(deadline?.at ?? "") - now() < DAY_MS);
    const stage = t(`contest.stage.${contest.state}`);
    redraw(clock, [contest.state, deadline], () =>
      deadline
        ? [
            h("span", null, contest.state === "paused" && `${stage} · `, deadline.label),
            countdown(deadline.at, page.signal, draw),
          ]
        : h("strong", null, stage),
    );
  }
  live.onChange(draw);
  const subtitle = h("h2", { class: "contest-stage-category truncated", hidden: true });
  /** @param {typeof live.category} category */
  function nameCategory(category) {
    subtitle.hidden = !category;
    setText(subtitle, category ? categoryName(category) : "");
  }
  turnCategories(live, { automatic: !page.query.has("category") });
  const code = qrCode(live.path, t("contest.qr"));
  const address = shortAddress(live.path);
  const stage = projectorScreen(
    page,
    live,
    "contest-stage",
    h(
      "header",
      { class: "row contest-stage-header" },
      picture,
      h("div", null, byline(page.signal), title, subtitle),
    ),
    scoreboard(live, rowsIn(page.query, USUAL_ROWS), nameCategory),
    h(
      "div",
      { class: "contest-side" },
      link,
      clock,
      h("p", { class: "contest-stat" }, total, unit),
      undecidedLine(live, "muted"),
      loopbackWarning(),
      h("p", { class: "contest-join" }, invitation, code, address),
    ),
  );
  live.onChange(() => stage.classList.toggle("contest-by-category", Boolean(live.category)));
  fill(page.root, stage);
}
