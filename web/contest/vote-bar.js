/** The bar at the foot of the screen: what the voter has left, and what to do next. */
import { loadExtra } from "../core/areas.js";
import { h, setText } from "../core/dom.js";
import { locale, t } from "../core/i18n.js";
import { onNewValue } from "../core/notifier.js";
import { resource } from "../core/resource.js";
import { navigate } from "../core/router.js";
import { button } from "../ui/action.js";
import { confirmDialog } from "../ui/dialog.js";
import { goToLogin } from "../ui/login-prompt.js";
import { hostToasts, toast } from "../ui/notify.js";
import { signInQuestion } from "../ui/sign-in.js";
import { categoryName } from "./categories.js";
import { rulesOf } from "./status.js";

/** @import { LiveContest } from "./live-contest.js" */
/** @import { Voter } from "./voter.js" */

/** @typedef {{title: string, text?: string, label?: string, action?: () => unknown}} Advice */

const MOST_NAMED = 5;

/** Resolves with whether a good code was given. @param {Voter} voter */
export function askForCode(voter) {
  const { fields, ...question } = signInQuestion(voter.admission, t("contest.code.label"));
  return confirmDialog(
    { ...question, onSubmit: (values, signal) => voter.signIn(values, signal) },
    fields,
  );
}

/** Sends the visitor for the account or code that they lack, and tells whether they now have it.
 * @param {Voter} voter */
export async function askToIdentify(voter) {
  if (voter.lacks === "code") return askForCode(voter);
  if (voter.lacks) goToLogin(voter.wayIn);
  return !voter.lacks;
}

/**
 * @param {LiveContest} live
 * @param {Voter} voter
 * @param {() => boolean} [showsResults] Whether the page already shows the final results.
 */
export function voteBar(live, voter, showsResults) {
  const [title, text] = [h("b"), h("span", { class: "clamped" })];
  const control = button("", () => advice().action?.(), { class: "spark small" });
  const choices = nameChoices(live, voter, draw);

  /** @returns {Advice} */
  function advice() {
    const { state, results, voters } = live.contest;
    const { receipts, elsewhere } = voter.allowance ?? {};
    const isSignedIn = voter.code || (voters === "roster" && voter.allowance);
    const mine = Boolean(receipts?.length || elsewhere || isSignedIn) && {
      label: t("contest.mine"),
      action: async () => (await loadExtra("contest/extra/my-votes.js")).showChoices(live, voter),
    };
    const setback = setbackOf(voter);
    const [final] = live.finals;
    if (final) {
      const [label, action] = [t("contest.final.go"), () => navigate(final.href)];
      return { title: t("contest.final.ready"), text: final.title, label, action };
    }
    if (state === "closed") {
      const closed = { title: t("contest.voteBar.closed"), text: setback || choices(), ...mine };
      if (results === "hidden") return { ...closed, text: setback || t("contest.hidden.soon") };
      if (showsResults?.()) return closed;
      return { ...closed, label: t("contest.results.see"), action: () => navigate(live.path) };
    }
    if (voter.lacks === "account") {
      const { text, href } = voter.wayIn;
      const action = () => askToIdentify(voter);
      return {
        title: t("contest.voteBar.account"),
        text: text || rulesOf(live.contest),
        label: href && t("nav.login"),
        action,
      };
    }
    if (voter.lacks) {
      return {
        title: t(`contest.voteBar.${voter.lacks}`),
        text: (voters === "codes" && voter.refusal) || rulesOf(live.contest),
        label: t("contest.code.enter"),
        action: () => askToIdentify(voter),
      };
    }
    const onward = state === "open" && voter.allowance?.left && nextCategory(live, voter);
    if (onward) return { ...mine, ...onward, ...(setback && { text: setback }) };
    const text = setback || choices() || rulesOf(live.contest);
    return { title: headline(live, voter), text, ...mine };
  }

  function draw() {
    const shown = advice();
    setText(title, shown.title);
    setText(text, shown.text ?? "");
    setText(control, shown.label ?? "");
    control.hidden = !shown.label;
  }

  voter.onChange(draw);
  tellWhenCounted(voter);
  // Anywhere else on a phone, a toast would lie over someone's Vote button.
  const messages = h("div", null, h("p", { role: "status" }, title, text));
  hostToasts(messages, live.signal);
  return h(
    "section",
    { class: "line contest-vote-bar", "aria-label": t("contest.voteBar") },
    messages,
    control,
  );
}

/** Names the categories that a voter has begun to work through and has left, and leads to the next.
 * @param {LiveContest} live @param {Voter} voter @returns {Advice | undefined} */
function nextCategory(live, voter) {
  const all = voter.allowance?.categories ?? [];
  const left = all.filter((category) => category.left);
  if (!left.length || left.length === all.length) return;
  const title = t("contest.categories.left", { count: left.length });
  const text = new Intl.ListFormat(locale, { style: "narrow" }).format(left.map(categoryName));
  const here = all.findIndex(({ id }) => id === live.category?.id);
  if (all[here]?.left) return { title, text };
  const { id } = all.slice(here).find((category) => category.left) ?? left[0];
  const isGallery = location.pathname === live.path;
  const action = () =>
    isGallery ? live.showCategory(id) : navigate(`${live.path}?category=${id}`);
  return { title, text, label: t("contest.category.next"), action };
}

/** @param {Voter} voter @param {"votes" | "provisional" | "void"} status */
const ballotsOf = ({ allowance }, status) =>
  (allowance?.chosen ?? []).reduce((sum, choice) => sum + choice[status], 0);

/** @param {Voter} voter */
function tellWhenCounted(voter) {
  let [counted, waiting] = [0, 0];
  voter.onChange(() => {
    const count = ballotsOf(voter, "votes") - counted;
    if (count > 0 && ballotsOf(voter, "provisional") < waiting)
      toast(t("contest.mine.counted", { count }));
    [counted, waiting] = [ballotsOf(voter, "votes"), ballotsOf(voter, "provisional")];
  });
}

/** Says so if some of the voter's ballots do not help their candidate. @param {Voter} voter */
function setbackOf(voter) {
  const [voided, waiting] = [ballotsOf(voter, "void"), ballotsOf(voter, "provisional")];
  if (voided) return t("contest.mine.voided", { count: voided });
  if (waiting) return t("contest.mine.provisional", { count: waiting });
  const chosen = voter.allowance?.chosen ?? [];
  return chosen.some(({ disqualified }) => disqualified) ? t("contest.mine.disqualified") : "";
}

/** @param {LiveContest} live @param {Voter} voter */
function headline({ contest: { state, period } }, { allowance }) {
  if (state === "paused") return t("contest.voteBar.paused");
  if (state !== "open") return t("contest.voteBar.early");
  if (!allowance) return t("contest.stage.open");
  const { left } = allowance;
  return left ? t(`contest.left.${period}`, { count: left }) : t(`contest.spent.${period}`);
}

/**
 * Returns a function that says whom the voter chose, and fetches names as they are needed.
 * @param {LiveContest} live @param {Voter} voter @param {() => void} onNamed
 */
function nameChoices(live, voter, onNamed) {
  const list = new Intl.ListFormat(locale);
  const chosen = () => voter.allowance?.chosen.map(({ candidate_id }) => candidate_id) ?? [];
  /** @type {Api.Candidate[]} */
  let known = [];
  const names = resource((signal) => live.candidates(chosen().slice(0, MOST_NAMED), signal), {
    signal: live.signal,
    onData(candidates) {
      known = candidates;
      onNamed();
    },
  });
  live.onEdit(names.refresh);
  onNewValue(voter.onChange, () => chosen().join(), names.reload);

  return () => {
    const named = chosen().map((id) => known.find((candidate) => candidate.id === id)?.name ?? "");
    if (!named.length) return "";
    // Without the names, the count is said.
    if (named.includes("")) return t("contest.chose.count", { count: named.length });
    return t("contest.chose", { names: list.format(named) });
  };
}
