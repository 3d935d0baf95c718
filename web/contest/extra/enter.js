/** The page on which entrants enter themselves, and learn the outcome. */
import { now } from "../../core/clock.js";
import { watchSnapshots } from "../../core/connection.js";
import { fill, h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { ensureIdentity, publicUrl } from "../../core/session.js";
import { formatTime } from "../../core/time.js";
import { logFault } from "../../sdk/errors.js";
import { copyButton } from "../../ui/copy.js";
import { about, cover } from "../../ui/cover.js";
import { badge, callout, hint, linkButton, panel, row } from "../../ui/parts.js";
import { loadContest } from "../live-contest.js";
import { portrait } from "../portrait.js";
import { submissionStage } from "../submission-call.js";
import { entryForm } from "./entry-form.js";

/** @import { LiveContest } from "../live-contest.js" */

const TONES = { waiting: "info", approved: "good", rejected: "bad" };
const LONGEST_WAIT_MS = 86_400_000;

/** @param {Page} page */
export default async function enter(page) {
  const live = await loadContest(page);
  await ensureIdentity().catch(logFault); // Sending tries again.
  const when = h("p");
  const header = cover(h("h1"), when, h("a", { href: live.path }, t("contest.everyone")));
  const description = about();
  const own = ownSubmissions(live);
  const form = panel(
    t("contest.enter"),
    null,
    entryForm(live, () => own.scrollIntoView({ block: "center" })),
  );
  let timer = 0;

  function draw() {
    const { contest } = live;
    const stage = submissionStage(contest);
    const next = stage === "early" ? contest.submissions_open_at : contest.submissions_close_at;
    const time = stage !== "closed" && next && formatTime(next, contest.time_zone);
    page.setTitle(`${t("contest.enter")} · ${contest.title}`);
    header.update(contest);
    description.update(contest);
    when.textContent = time
      ? t(`contest.enter.${stage}.time`, { time })
      : t(`contest.enter.${stage}`);
    form.hidden = stage !== "open";
    clearTimeout(timer);
    if (time)
      timer = setTimeout(draw, Math.min(Math.max(Date.parse(next) - now(), 1000), LONGEST_WAIT_MS));
  }
  live.follow();
  live.onChange(draw);
  page.signal.addEventListener("abort", () => clearTimeout(timer));
  fill(page.root, header, description, h("div", { class: "stack contest-enter" }, own, form));
}

/** @param {LiveContest} live */
function ownSubmissions(live) {
  const list = h("ul", { class: "stack", "aria-live": "polite" });
  const element = h(
    "section",
    { class: "stack", hidden: true },
    h("h2", null, t("contest.enter.mine")),
    list,
  );
  /** @param {{submissions: Api.Submission[]}} own */
  function draw({ submissions }) {
    element.hidden = !submissions.length;
    redraw(list, submissions, () => submissions.map((submission) => outcome(live, submission)));
  }
  watchSnapshots(`contest:${live.contest.id}/submissions/mine`, draw, live.signal);
  return element;
}

/** @param {LiveContest} live @param {Api.Submission} submission */
function outcome(live, submission) {
  const { state, name, category, reason, candidate_id } = submission;
  const path = `${live.path}/candidates/${candidate_id}`;
  return h(
    "li",
    { class: "card stack" },
    h(
      "div",
      { class: "line contest-person" },
      portrait({ ...submission, number: submission.id }),
      h("div", null, h("b", null, name), hint(category)),
      badge(TONES[state], t(`contest.submission.${state}`)),
    ),
    h("p", null, t(`contest.enter.outcome.${state}`)),
    reason && callout("", reason),
    candidate_id &&
      row(linkButton(path, t("contest.enter.page"), "primary"), copyButton(publicUrl(path))),
  );
}
