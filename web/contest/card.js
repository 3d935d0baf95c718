/** A candidate with a count and a vote button. Its size never depends on what it shows. */
import { h, redraw, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/action.js";
import { toast } from "../ui/notify.js";
import { admit } from "./dock.js";
import { portrait } from "./portrait.js";
import { rankOf } from "./standings.js";

/**
 * @typedef {import("./live-contest.js").Candidate} Candidate
 * @typedef {import("./live-contest.js").LiveContest} LiveContest
 * @typedef {import("./voter.js").Voter} Voter
 */

/**
 * `update` draws it, from the candidate as they now are.
 * @param {LiveContest} live
 * @param {Voter} voter
 * @param {Candidate} candidate
 * @param {{alone?: boolean}} [options] Whether it is the subject of its page.
 */
export function card(live, voter, candidate, { alone = false } = {}) {
  const picture = h("div", { class: "contest-picture" });
  const name = alone ? h("h1") : h("a", { href: `${live.path}/candidates/${candidate.id}` });
  const occupation = h("p", { class: "muted" });
  const [votes, rank] = [h("b"), h("span")];
  const control = button("", vote, { class: "primary" });
  const element = h(
    alone ? "article" : "li",
    { class: alone ? "contest-card contest-alone" : "contest-card" },
    picture,
    h("div", { class: "contest-who" }, alone ? name : h("h3", null, name), occupation),
    h("p", { class: "contest-count" }, votes, rank),
    control,
  );

  async function vote() {
    if (!(await admit(voter))) return;
    await voter.vote(candidate.id);
    toast(t("contest.counted", { name: candidate.name }));
  }

  /** @param {Candidate} latest */
  function update(latest) {
    candidate = latest;
    const { id, number, disqualified } = candidate;
    redraw(picture, [candidate.photo_url, candidate.name], () => [
      portrait(candidate),
      h("span", { class: "contest-number" }, t("contest.number", { number: String(number) })),
    ]);
    setText(name, candidate.name);
    setText(occupation, candidate.occupation);
    const [count, place] = standing(live, candidate);
    setText(votes, count);
    setText(rank, place);

    const mine = voter.votesFor(id);
    const enabled = !disqualified && voter.mayVoteFor(id);
    const label = !mine
      ? t("contest.vote")
      : enabled
        ? t("contest.vote.again")
        : t("contest.voted");
    setText(control, label);
    control.setAttribute("aria-label", t("contest.vote.for", { label, name: candidate.name }));
    control.setAttribute("aria-disabled", String(!enabled));
    element.classList.toggle("contest-chosen", mine > 0);
  }
  return Object.assign(element, { update });
}

/** The count and the rank, in words. @param {LiveContest} live @param {Candidate} candidate */
function standing(live, { id, disqualified }) {
  if (disqualified) return ["", t("contest.out")];
  if (live.hidden) return ["", t("contest.hidden.count")];
  const count = live.votesOf(id);
  if (count === undefined) return ["", ""];
  const rank = count && live.tallies && rankOf(live.tallies, count);
  return [t("contest.votes", { count }), rank ? t("contest.rank", { rank }) : ""];
}
