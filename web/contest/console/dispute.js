/** Answers a charge of ballot stuffing: see the pattern, pick the ballots, void them, recount. */
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { setQuery } from "../../core/router.js";
import { button } from "../../ui/action.js";
import { load } from "../../ui/states.js";
import { ballotTable } from "./ballots.js";
import { bursts } from "./bursts.js";
import { openFrame } from "./frame.js";
import { paged } from "./paged.js";
import { downloads, hint, section } from "./parts.js";
import { recount } from "./recount.js";
import { editFilter, filterIn, NO_FILTER, wordsFor } from "./selection.js";
import { timeline } from "./timeline.js";
import { voidBallots, voidList } from "./voids.js";

/**
 * @typedef {import("./selection.js").Filter} Filter
 * @typedef {import("../live-contest.js").LiveContest} LiveContest
 */

const PER_PAGE = 10;
const SMALL = { class: "small" };
const region = () => h("div", { class: "stack" });

/** The reports stand still while votes arrive, until they are asked for again.
 * @param {import("../../core/router.js").Page} page */
export default async function dispute(page) {
  const live = await openFrame(page, "dispute");
  const [pattern, busiest, voids] = [region(), region(), region()];
  const outcome = h("div", { class: "stack", "aria-live": "polite" });
  const ballots = ballotSection(live, filterIn(page.query), afterVoiding);
  const voidSection = section(t("contest.voids"), null, voids);

  const readAll = () =>
    Promise.all([
      load(pattern, () => timeline(live, {})),
      load(busiest, () => bursts(live, ballots.select)),
      load(voids, () => voidList(live, afterVoiding)),
      ballots.show(),
    ]);

  async function afterVoiding() {
    fill(outcome);
    await readAll();
    voidSection.querySelector("h2")?.focus();
  }

  page.root.append(
    section(t("contest.pattern"), button(t("contest.reread"), readAll, SMALL), pattern),
    section(t("contest.bursts"), null, hint(t("contest.bursts.advice")), busiest),
    ballots,
    voidSection,
    section(
      t("contest.recount"),
      [
        button(t("contest.recount.do"), () => load(outcome, () => recount(live)), {
          class: "primary small",
        }),
        ...downloads(`${live.path}/ballots`, t("contest.ballots")),
      ],
      hint(t("contest.recount.advice")),
      outcome,
    ),
  );
  await readAll();
}

/** @param {LiveContest} live @param {Filter} filter @param {() => unknown} onVoided */
function ballotSection(live, filter, onVoided) {
  const isFiltered = () => Object.keys(filter).length > 0;
  const summary = region();
  const list = paged(PER_PAGE, async (paging) => {
    const { ballots, total } = await live.get("/ballots", { ...filter, ...paging });
    const rows = ballotTable(ballots, {
      zone: live.contest.time_zone,
      narrow: (part) => select({ ...filter, ...part }),
      onVoid: (id) => strike({ ids: [id] }),
    });
    const count = h("p", null, h("b", null, t("contest.ballots.count", { count: total })));
    return { total, content: [count, total > 0 && rows] };
  });

  /** @param {import("./selection.js").Selection} selection */
  const strike = async (selection) => (await voidBallots(live, selection)) && onVoided();

  /** The buttons act on the selection that they are drawn with. @param {Filter} shown */
  async function describe(shown) {
    const [words, plot] = await Promise.all([wordsFor(live, [shown]), timeline(live, shown)]);
    const actions = h(
      "div",
      { class: "row" },
      button(t("contest.void.selection"), () => strike(shown), { class: "danger small" }),
      button(t("contest.filter.clear"), () => select({}), SMALL),
    );
    return [h("div", { class: "callout info stack" }, h("p", null, words(shown)), actions), plot];
  }

  /** @param {number} [page] */
  const show = (page) =>
    Promise.all([
      load(summary, async () =>
        isFiltered() ? describe(filter) : hint(t("contest.ballots.advice")),
      ),
      list.show(page),
    ]);

  /** @param {Filter | undefined} next */
  async function select(next) {
    if (!next) return;
    filter = next;
    setQuery({ ...NO_FILTER, ...filter });
    await show(1);
    element.querySelector("h2")?.focus({ preventScroll: true });
    element.scrollIntoView();
  }

  const edit = button(
    t("contest.filter"),
    async () => select(await editFilter(live, filter)),
    SMALL,
  );
  const element = section(t("contest.ballots"), edit, summary, list);
  return Object.assign(element, { show, select });
}
