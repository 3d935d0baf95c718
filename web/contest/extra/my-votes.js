/** My votes: a voter's choices and receipts. */
import { h, redraw, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { button } from "../../ui/action.js";
import { copyButton } from "../../ui/copy.js";
import { openDialog } from "../../ui/dialog.js";
import { hint, muted, row, stack } from "../../ui/parts.js";
import { portrait } from "../portrait.js";
import { whyUnpublished } from "../receipts.js";
import { askForCode } from "../vote-bar.js";

/** @import { LiveContest } from "../live-contest.js" */
/** @import { Choice, Voter } from "../voter.js" */

const MOST_LISTED = 1000;

/** @param {LiveContest} live @param {Voter} voter */
export async function showChoices(live, voter) {
  const { chosen = [], receipts = [], elsewhere, renews_at, name } = voter.allowance ?? {};
  const { code } = voter;
  const ids = new Set([...chosen, ...receipts].map(({ candidate_id }) => candidate_id));
  const named = await live.candidates([...ids].slice(0, MOST_LISTED));
  const candidates = named.filter(({ id }) => voter.votesFor(id));
  const outcomes = candidates.map(() => h("span", { class: "muted" }));
  const rows = candidates.map((candidate, i) =>
    h(
      "li",
      { class: "line contest-person" },
      portrait(candidate),
      h("a", { href: `${live.path}/candidates/${candidate.id}` }, candidate.name),
      outcomes[i],
    ),
  );
  const renewal = renews_at && formatTime(renews_at, live.contest.time_zone);
  const anotherCode = () => {
    dialog.close();
    return askForCode(voter);
  };
  const dialog = openDialog(
    t("contest.mine"),
    rows.length > 0 && h("ul", { class: "stack" }, rows),
    !rows.length && !elsewhere && !receipts.length && h("p", null, t("contest.mine.none")),
    name && muted(t("signIn.as", { name })),
    chosen.some(({ provisional }) => provisional) && muted(t("contest.mine.provisional.why")),
    renewal && muted(t("contest.renews", { time: renewal })),
    myReceipts(live, voter, named),
    row(
      button(t("ui.close"), () => dialog.close()),
      live.contest.voters === "codes" &&
        button(t("contest.code.another"), anotherCode, { class: "quiet" }),
      live.contest.voters === "roster" &&
        button(t("contest.signOut"), (signal) => voter.signOut(signal), { class: "quiet" }),
    ),
  );
  voter.onChange(() => {
    if (voter.code !== code || voter.lacks) dialog.close();
    for (const [i, { id }] of candidates.entries())
      setText(outcomes[i], outcomeOf(voter.choiceOf(id)));
  });
}

/** @param {Choice} choice */
function outcomeOf(choice) {
  const parts = [
    choice.votes && t("contest.votes", { count: choice.votes }),
    choice.provisional && t("contest.votes.provisional", { count: choice.provisional }),
    choice.void && t("contest.votes.void", { count: choice.void }),
    choice.disqualified && t("contest.out"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {LiveContest} live
 * @param {Voter} voter
 * @param {Api.Candidate[]} candidates Those to name.
 */
function myReceipts(live, voter, candidates) {
  const element = stack();

  /** @param {Api.PublicBallot} ballot */
  function item({ receipt, candidate_id }) {
    const code = h("code", null, receipt);
    const href = `${live.path}/receipts#${receipt}`;
    return h(
      "li",
      { class: "row spread" },
      h(
        "div",
        null,
        whyUnpublished(live.contest) ? code : h("a", { href }, code),
        hint(candidates.find(({ id }) => id === candidate_id)?.name),
      ),
      copyButton(receipt, t("ui.copy.text"), { class: "small" }),
    );
  }

  voter.onChange(() => {
    const { receipts = [], elsewhere = 0 } = voter.allowance ?? {};
    const hasReceipts = live.contest.receipts && receipts.length > 0;
    const why = whyUnpublished(live.contest);
    element.hidden = !elsewhere && !hasReceipts;
    redraw(element, [receipts, elsewhere, why], () => [
      elsewhere > 0 && muted(t("contest.elsewhere", { count: elsewhere })),
      hasReceipts &&
        h(
          "section",
          { class: "stack" },
          h("h3", null, t("contest.receipts")),
          h("ul", { class: "stack" }, receipts.map(item)),
          hint(why ? t("contest.receipts.keep") : t("contest.receipts.open")),
        ),
    ]);
  });
  return element;
}
