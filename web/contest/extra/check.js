/** The public count: anyone finds a ballot by its receipt, and redoes the totals in their own browser. */

import { fill, h, setText } from "../../core/dom.js";
import { errorText, formatNumber, t } from "../../core/i18n.js";
import { reload } from "../../core/router.js";
import { time } from "../../core/time.js";
import { get } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { downloadLink } from "../../ui/download.js";
import { field, form } from "../../ui/form.js";
import { callout, hint, muted, panel, row } from "../../ui/parts.js";
import { notice } from "../../ui/states.js";
import { view } from "../../ui/view.js";
import { categoryName } from "../categories.js";
import { loadContest } from "../live-contest.js";
import { portrait } from "../portrait.js";
import { whyUnpublished } from "../receipts.js";

/** @import { LiveContest } from "../live-contest.js" */

const MOST_SHOWN = 1000;
const TONES = { counted: "good", provisional: "warn", void: "bad" };

/** @param {Page} page */
export default async function check(page) {
  const live = await loadContest(page);
  const code = whyUnpublished(live.contest);
  const back = h("a", { href: live.path });
  live.follow();
  live.onChange(() => {
    page.setTitle(`${t("contest.check")} · ${live.contest.title}`);
    setText(back, live.contest.title);
    if (whyUnpublished(live.contest) !== code) reload();
  });
  const body = code
    ? notice({ title: errorText({ code }) })
    : [muted(t("contest.check.advice")), lookUp(live), recount(live), voids(live)];
  const header = h("header", null, h("p", null, back), h("h1", null, t("contest.check")));
  fill(page.root, h("div", { class: "stack contest-check" }, header, body));
}

/** A link from My votes has the receipt after its "#", which reaches no log. @param {LiveContest} live */
function lookUp(live) {
  const outcome = h("div", { role: "status" });
  const receipt = field({
    name: "receipt",
    label: t("contest.receipt"),
    hint: t("contest.receipt.hint"),
    value: location.hash.slice(1),
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });

  /** @param {Values} query @param {AbortSignal} signal */
  async function onSubmit(query, signal) {
    fill(outcome);
    /** @type {Api.PublicBallot} */
    const { candidate_id, status } = await live.get("/receipts", query, signal);
    const [candidate] = await live.candidates([candidate_id], signal);
    const words = t(`contest.receipt.${status}`, { name: candidate.name });
    const out = candidate.disqualified && ` ${t("contest.mine.disqualified")}`;
    fill(
      outcome,
      h(
        "div",
        { class: `callout line contest-person ${TONES[status]}` },
        portrait(candidate),
        h("p", null, words, out),
      ),
    );
  }
  const asking = form({ submit: t("contest.receipt.find"), onSubmit }, receipt);
  if (receipt.control.value) setTimeout(() => asking.send.click());
  return panel(t("contest.check.yours"), null, asking, outcome);
}

/** Adds up the list of ballots. @param {string} file */
function count(file) {
  /** @type {Map<number, number>} */
  const votes = new Map();
  /** @type {Record<string, number>} */
  const ballots = { counted: 0, provisional: 0, void: 0 };
  for (const [, digits, status] of file.matchAll(/,(\d+),(\w+)/g)) {
    const id = Number(digits);
    ballots[status]++;
    if (status === "counted") votes.set(id, (votes.get(id) ?? 0) + 1);
  }
  return { votes, ballots };
}

/** The counts in each category, under the ids that the list uses.
 * @param {LiveContest} live @param {Api.Candidate[]} candidates @param {(id: number) => number} counted */
function rankings(live, candidates, counted) {
  /** @param {Api.Candidate} candidate */
  const item = ({ id, name, disqualified }) =>
    h(
      "li",
      { class: "row spread" },
      h(
        "span",
        null,
        name,
        disqualified && ` · ${t("contest.out")}`,
        " ",
        h("span", { class: "hint" }, t("contest.check.id", { id: String(id) })),
      ),
      h("b", { class: "numeric" }, formatNumber(counted(id))),
    );
  /** @param {Api.Candidate[]} rivals */
  const list = (rivals) =>
    h(
      "ol",
      { class: "contest-check-list" },
      rivals.sort((a, b) => counted(b.id) - counted(a.id)).map(item),
    );
  if (!live.categories.length) return list(candidates);
  return live.categories.map((category) => {
    const rivals = candidates.filter(({ category_id = 0 }) => category_id === category.id);
    return rivals.length > 0 && [h("h3", null, categoryName(category)), list(rivals)];
  });
}

/** @param {LiveContest} live */
function recount(live) {
  const path = `${live.path}/receipts.csv`;
  const outcome = h("div", { class: "stack", "aria-live": "polite" });
  live.onEdit(() => fill(outcome));

  /** @param {AbortSignal} signal */
  async function countAgain(signal) {
    const file = await get(path, { signal, slow: true, asFile: true });
    const { votes, ballots } = count(await file.text());
    /** @param {number} id */
    const counted = (id) => votes.get(id) ?? 0;
    if (!live.tallies) throw { code: "network" };
    const everyone = new Set([...live.tallies.keys(), ...votes.keys()]);
    const ranked = [...everyone].sort((a, b) => counted(b) - counted(a));
    const shown = await live.candidates(ranked.slice(0, MOST_SHOWN), signal);
    const matches =
      ballots.counted === live.contest.total &&
      [...live.tallies].every(([id, official]) => counted(id) === official);
    const unlisted = ranked.length - shown.length;
    fill(
      outcome,
      callout(
        matches ? "good" : "bad",
        matches ? t("contest.check.matches") : t("contest.check.differs"),
        " ",
        t("contest.check.ballots", ballots),
      ),
      rankings(live, shown, counted),
      unlisted > 0 && hint(t("contest.check.more", { count: unlisted })),
    );
  }
  return panel(
    t("contest.check.totals"),
    t("contest.check.totals.advice"),
    row(
      button(t("contest.check.count"), countAgain, { class: "primary" }),
      downloadLink(t("contest.check.download"), path),
    ),
    outcome,
  );
}

/** @param {LiveContest} live */
function voids(live) {
  const region = h("div");

  /** @param {string} reason @param {number} count @param {Child[]} more */
  const item = (reason, count, ...more) =>
    h("li", null, h("b", null, reason), hint(t("contest.check.void.count", { count }), ...more));

  /** @param {Api.PublicVoids} answer */
  function draw({ voids, blocked }) {
    if (!voids.length && !blocked) return muted(t("contest.check.voids.none"));
    const rows = voids.map(({ reason, ballots, at, undone_at }) =>
      item(
        reason || t("contest.check.noReason"),
        ballots,
        " · ",
        time(at, live.contest.time_zone),
        undone_at && ` · ${t("contest.check.undone")}`,
      ),
    );
    const byRule = blocked > 0 && item(t("contest.check.blocked"), blocked);
    return h("ul", { class: "contest-check-list" }, byRule, rows);
  }
  const list = view(region, (signal) => live.get("/receipts/voids", {}, signal), draw, live.signal);
  live.onEdit(list.refresh);
  return panel(t("contest.check.voids"), null, region);
}
