/** A candidate with a count and a vote button. Its size never depends on what it shows. */
import { h, redraw, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, disable } from "../ui/action.js";
import { toast, toastError } from "../ui/notify.js";
import { portrait } from "./portrait.js";
import { rankOf } from "./standings.js";
import { askToIdentify } from "./vote-bar.js";

/** @import { LiveContest } from "./live-contest.js" */
/** @import { Choice, Voter } from "./voter.js" */

/**
 * `update` draws it, from the candidate as they now are.
 * @param {LiveContest} live
 * @param {Voter} voter
 * @param {Api.Candidate} candidate
 * @param {{alone?: boolean}} [options] Whether it is the subject of its page.
 */
export function card(live, voter, candidate, { alone = false } = {}) {
  const picture = h("div", { class: "contest-picture" });
  const name = alone ? h("h1") : h("a", { href: `${live.path}/candidates/${candidate.id}` });
  const heading = alone ? name : h("h3", { class: "clamped" }, name);
  const occupation = h("p", { class: alone ? "muted" : "hint clamped" });
  const [votes, rank] = [h("b", { class: "optional" }), h("span", { class: "muted" })];
  const control = button("", vote, { class: "primary" }, { about, onError });
  const element = h(
    alone ? "article" : "li",
    { class: alone ? "card contest-card contest-alone" : "card contest-card" },
    picture,
    h("div", { class: "contest-who" }, heading, occupation),
    h("p", { class: "small numeric contest-count" }, votes, rank),
    control,
  );

  /** @param {AbortSignal} signal */
  async function vote(signal) {
    if (!(await askToIdentify(voter))) return;
    const status = await voter.vote(candidate, signal);
    if (status === "counted") toast(t("contest.counted", { name: candidate.name }));
    else toast(t(`contest.cast.${status}`, { name: candidate.name }), "warn");
  }

  /** One more vote, or one on another day, is no repeat of a vote whose answer was lost. */
  function about() {
    return [voter.votesFor(candidate.id), voter.day];
  }

  /** @param {unknown} error */
  function onError(error) {
    const limit = Object(error).code === "already_voted" && obstacle(live, voter, candidate);
    if (limit) toast(limit, "bad");
    else toastError(error);
  }

  /** @param {Api.Candidate} latest */
  function update(latest) {
    candidate = latest;
    const { id, number } = candidate;
    redraw(picture, [candidate.photo_url, candidate.name], () => [
      portrait(candidate),
      h("span", { class: "contest-number" }, t("contest.number", { number: String(number) })),
    ]);
    setText(name, candidate.name);
    // A search finds candidates of every category.
    const isApart = alone || candidate.category_id !== live.category?.id;
    const facts = [isApart && candidate.category, candidate.occupation];
    setText(occupation, facts.filter(Boolean).join(" · "));
    const [count, place] = countAndRank(live, candidate);
    setText(votes, count);
    setText(rank, place);

    const mine = voter.choiceOf(id);
    const reason = obstacle(live, voter, candidate);
    const label = buttonLabel(mine, Boolean(reason));
    setText(control, label);
    control.setAttribute("aria-label", t("contest.vote.for", { label, name: candidate.name }));
    disable(control, reason);
    element.classList.toggle("contest-chosen", mine.votes + mine.provisional > 0);
  }
  return Object.assign(element, { update });
}

/** @param {Choice} mine @param {boolean} blocked */
function buttonLabel(mine, blocked) {
  if (!mine.votes && !mine.provisional && !mine.void) return t("contest.vote");
  if (!blocked) return t("contest.vote.again");
  if (mine.provisional) return t("contest.provisional");
  return mine.votes ? t("contest.voted") : t("contest.voided");
}

/** Why this voter cannot vote for a candidate now, if they cannot.
 * @param {LiveContest} live @param {Voter} voter @param {Api.Candidate} candidate */
function obstacle({ contest }, voter, { id, category_id, disqualified }) {
  const { state, period, allowance, votes_per_candidate } = contest;
  if (disqualified) return t("error.unknown_candidate");
  if (state !== "open") return t(`contest.state.${state}`);
  if (!voter.left) return t(`contest.limit.voter.${period}`, { count: allowance });
  if (voter.isDoneIn(category_id)) return t(`contest.limit.category.${period}`);
  if (voter.votesFor(id) < votes_per_candidate) return;
  return t(`contest.limit.candidate.${period}`, { count: votes_per_candidate });
}

/** The count and the rank, in words. @param {LiveContest} live @param {Api.Candidate} candidate */
function countAndRank(live, { id, category_id, disqualified }) {
  if (disqualified) return ["", t("contest.out")];
  if (live.hidden) return ["", t("contest.hidden.count")];
  const count = live.votesOf(id);
  if (count === undefined) return ["", ""];
  const rivals = live.talliesIn(category_id);
  const rank = count && rivals && rankOf(rivals, count);
  return [t("contest.votes", { count }), rank ? t("contest.rank", { rank }) : ""];
}
