/** The searchable pages of cards. Only the visitor's own press reorders them. */
import { fill, h, setText } from "../core/dom.js";
import { isCancelled } from "../core/errors.js";
import { t } from "../core/i18n.js";
import { setQuery } from "../core/router.js";
import { button } from "../ui/action.js";
import { keyedList } from "../ui/list.js";
import { announce } from "../ui/notify.js";
import { pageIn, pager } from "../ui/pager.js";
import { failure, notice } from "../ui/states.js";
import { card } from "./card.js";
import { searchBox } from "./search.js";

/** @typedef {import("./live-contest.js").Candidate} Candidate */

const PER_PAGE = 24;
const SORTS = ["number", "name", "votes"];

/**
 * @param {import("./live-contest.js").LiveContest} live
 * @param {import("./voter.js").Voter} voter
 * @param {URLSearchParams} query
 */
export async function candidateList(live, voter, query) {
  const sort = SORTS.find((name) => name === query.get("sort")) ?? "number";
  const view = { q: query.get("q") ?? "", sort, page: pageIn(query) };
  /** @type {Candidate[]} */
  let shown = [];
  let standingWhenListed = 0;
  let latestTurn = 0;

  const sorter = h(
    "select",
    { "aria-label": t("contest.sort"), onchange: () => show({ sort: sorter.value, page: 1 }) },
    SORTS.map((value) => h("option", { value }, t(`contest.sort.${value}`))),
  );
  const search = searchBox(view.q, find);
  const heading = h("h2", { tabindex: -1 });
  const refresh = button(t("contest.refresh"), () => turnTo(view.page), { class: "quiet small" });
  const list = h("ul", { class: "contest-cards" });
  const message = h("div");
  const pages = pager(turnTo);
  const drawCards = keyedList(list, {
    key: (/** @type {Candidate} */ { id }) => id,
    create: (candidate) => card(live, voter, candidate),
    update: (element, candidate) => element.update(candidate),
  });

  /** @param {string} q */
  async function find(q) {
    await show({ q, page: 1 });
    announce(heading.textContent ?? "");
  }

  /** @param {number} page */
  async function turnTo(page) {
    await show({ page });
    heading.focus({ preventScroll: true });
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  /** @param {Partial<typeof view>} [change] @returns {Promise<void>} */
  async function show(change) {
    Object.assign(view, change);
    if (view.sort === "votes" && live.hidden) view.sort = "number";
    sorter.value = view.sort;
    const turn = ++latestTurn;
    list.setAttribute("aria-busy", "true");
    const {
      candidates = [],
      total = 0,
      error,
    } = await live
      .get("/candidates", { ...view, per_page: PER_PAGE })
      .catch((error) => ({ error }));
    if (turn !== latestTurn || isCancelled(error)) return;
    if (total && !candidates.length) return show({ page: Math.ceil(total / PER_PAGE) });
    const { q, sort, page } = view;
    setQuery({ q, sort: sort === "number" ? "" : sort, page: page > 1 ? page : "" });
    list.removeAttribute("aria-busy");
    shown = candidates;
    standingWhenListed = live.contest.candidates;
    const count = q && !error ? total : standingWhenListed;
    setText(
      heading,
      q && !error ? t("contest.found", { count }) : t("contest.candidates", { count }),
    );
    fill(message, error ? failure(error, () => show()) : !total && nobody(q));
    pages.update({ page, total, perPage: PER_PAGE });
    draw();
    live.fetchCounts(shown.map(({ id }) => id));
  }

  /** Edits show in place. A card whose candidate has gone stays, and takes no votes. */
  async function reread() {
    if (!shown.length) return show();
    const turn = latestTurn;
    const { version } = live.contest;
    const fresh = await live.candidates(shown.map(({ id }) => id)).catch(() => undefined);
    if (!fresh || turn !== latestTurn || version !== live.contest.version) return;
    shown = shown.map(
      (old) => fresh.find(({ id }) => id === old.id) ?? { ...old, disqualified: true },
    );
    draw();
  }

  function draw() {
    drawCards(shown);
    const counts = shown.map(({ id }) => live.votesOf(id) ?? 0);
    const overtaken = view.sort === "votes" && counts.some((count, i) => count > counts[i - 1]);
    const changed =
      standingWhenListed !== live.contest.candidates || shown.some((c) => c.disqualified);
    refresh.hidden = !overtaken && !changed;
    sorter.options[SORTS.indexOf("votes")].disabled = live.hidden;
  }

  const element = h(
    "section",
    { class: "stack contest-list" },
    h("div", { class: "contest-tools", role: "search" }, search, sorter),
    h("div", { class: "contest-list-head" }, heading, refresh),
    list,
    message,
    pages,
  );
  await show();
  voter.onChange(draw);
  live.onEdit(reread);
  return element;
}

/** @param {string} q */
const nobody = (q) =>
  q
    ? notice({ title: t("contest.noMatch"), text: t("contest.noMatch.advice") })
    : notice({ title: t("contest.nobody"), text: t("contest.nobody.advice") });
