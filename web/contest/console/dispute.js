/** Answers a charge of ballot stuffing: see the pattern, pick the ballots, void them, recount. */

import { section } from "../../console/parts.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { setQuery } from "../../core/router.js";
import { button } from "../../ui/action.js";
import { pagedView } from "../../ui/paged.js";
import { muted, row, stack } from "../../ui/parts.js";
import { view } from "../../ui/view.js";
import { ballotTable } from "./ballots.js";
import { bursts } from "./bursts.js";
import { downloads } from "./parts.js";
import { recount } from "./recount.js";
import { editFilter, filterIn, inWords, NO_FILTER } from "./selection.js";
import { readTimeline, timeline } from "./timeline.js";
import { readVoids, voidBallots, voidList } from "./voids.js";

/** @import { Filter } from "./selection.js" */

const PER_PAGE = 10;
const SMALL = { class: "small" };

/** The reports follow what operators do, but stand still while votes arrive.
 * @param {Page} page @param {import("./kind.js").ContestConsole} live */
export default async function dispute(page, live) {
  const [pattern, busiest, voids] = [stack(), stack(), stack()];
  const outcome = h("div", { class: "stack", "aria-live": "polite" });
  const ballots = ballotSection(live, filterIn(page.query), afterVoiding);
  const voidSection = section(t("contest.voids"), null, voids);

  const reports = [
    view(
      pattern,
      (signal) => readTimeline(live, {}, signal),
      (counts) =>
        counts.start || !live.contest.total
          ? timeline(counts, live.contest.time_zone)
          : muted(t("contest.pattern.secret")),
      page.signal,
    ),
    view(
      busiest,
      (signal) => live.getSlowly("/bursts", signal),
      (answer) => bursts(answer, live.contest.time_zone, ballots.select),
      page.signal,
    ),
    view(
      voids,
      (signal) => readVoids(live, signal),
      (entries) => voidList(live, entries, afterVoiding),
      page.signal,
    ),
    ballots,
  ];
  const readAll = () => Promise.all(reports.map((report) => report.reload()));
  live.onEdit(() => {
    for (const report of reports) report.refresh();
  });

  async function countAgain() {
    fill(outcome);
    fill(outcome, await recount(live));
  }

  async function afterVoiding() {
    fill(outcome);
    await readAll();
    voidSection.querySelector("h2")?.focus();
  }

  page.root.append(
    section(t("contest.pattern"), button(t("contest.reread"), readAll, SMALL), pattern),
    section(t("contest.bursts"), null, muted(t("contest.bursts.advice")), busiest),
    ballots,
    voidSection,
    section(
      t("contest.recount"),
      [
        button(t("contest.recount.do"), countAgain, { class: "primary small" }),
        ...downloads(`${live.path}/ballots`, t("contest.ballots")),
      ],
      muted(t("contest.recount.advice")),
      outcome,
    ),
  );
  await Promise.all(reports.map((report) => report.ready));
}

/** @param {import("../live-contest.js").LiveContest} live @param {Filter} filter @param {() => unknown} onVoided */
function ballotSection(live, filter, onVoided) {
  /** @param {Api.BallotSelection} selection */
  const strike = async (selection) => (await voidBallots(live, selection)) && onVoided();

  /** @param {Api.BallotList} answer */
  function drawBallots({ ballots, total }) {
    const rows = ballotTable(live, ballots, {
      narrow: (part) => select({ ...filter, ...part }),
      onVoid: (id) => strike({ ids: [id] }),
    });
    const count = h("p", null, h("b", null, t("contest.ballots.count", { count: total })));
    const hasSecrets = ballots.some(({ secret }) => secret);
    return [count, hasSecrets && muted(t("contest.ballots.secret.advice")), total > 0 && rows];
  }

  /** @param {AbortSignal} signal */
  async function readSelection(signal) {
    const shown = filter;
    if (!Object.keys(shown).length) return null;
    const [[words], counts] = await Promise.all([
      inWords(live, [shown], signal),
      readTimeline(live, shown, signal),
    ]);
    return { shown, words, counts };
  }

  /** The buttons act on the selection that they are drawn with.
   * @param {Awaited<ReturnType<typeof readSelection>>} selection */
  function drawSelection(selection) {
    if (!selection) return muted(t("contest.ballots.advice"));
    const { shown, words, counts } = selection;
    const actions = row(
      button(t("contest.void.selection"), () => strike(shown), { class: "danger small" }),
      button(t("contest.filter.clear"), () => select({}), SMALL),
    );
    return [
      h("div", { class: "callout info stack" }, h("p", null, words), actions),
      counts.start && timeline(counts, live.contest.time_zone),
    ];
  }

  const summary = stack();
  const described = view(summary, readSelection, drawSelection, live.signal);
  const list = pagedView(
    {
      read: (paging, signal) => live.get("/ballots", { ...filter, ...paging }, signal),
      draw: drawBallots,
      perPage: PER_PAGE,
    },
    live.signal,
  );

  /** @param {number} [page] */
  const reload = (page) => Promise.all([described.reload(), list.show(page)]);

  function refresh() {
    described.refresh();
    list.refresh();
  }

  /** @param {Filter | undefined} next */
  async function select(next) {
    if (!next) return;
    filter = next;
    setQuery({ ...NO_FILTER, ...filter });
    await reload(1);
    element.querySelector("h2")?.focus({ preventScroll: true });
    element.scrollIntoView();
  }

  const edit = button(
    t("contest.filter"),
    async () => select(await editFilter(live, filter)),
    SMALL,
  );
  const element = section(t("contest.ballots"), edit, summary, list);
  const ready = Promise.all([described.ready, list.ready]);
  return Object.assign(element, { select, reload, refresh, ready });
}
