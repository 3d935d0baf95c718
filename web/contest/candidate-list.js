/** The searchable pages of cards. Only the visitor's own press reorders them. */
import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { resource } from "../core/resource.js";
import { setQuery } from "../core/router.js";
import { button } from "../ui/action.js";
import { keyedList } from "../ui/list.js";
import { announce } from "../ui/notify.js";
import { pagedView, pageIn } from "../ui/paged.js";
import { notice } from "../ui/states.js";
import { card } from "./card.js";
import { categoryButtons, categoryName } from "./categories.js";
import { searchBox } from "./search.js";

const PER_PAGE = 24;
const SORTS = ["number", "name", "votes"];

/**
 * @param {import("./live-contest.js").LiveContest} live
 * @param {import("./voter.js").Voter} voter
 * @param {URLSearchParams} query
 */
export async function candidateList(live, voter, query) {
  let q = query.get("q") ?? "";
  let sort = SORTS.find((name) => name === query.get("sort")) ?? "number";
  /** @type {Api.Candidate[]} */
  let shown = [];
  let qualifiedWhenListed = live.contest.candidates;
  let category = live.category?.id;

  const sorter = h(
    "select",
    { "aria-label": t("contest.sort"), onchange: reorder },
    SORTS.map((value) => h("option", { value }, t(`contest.sort.${value}`))),
  );
  const searching = searchBox(q, find);
  const heading = h("h2", { class: "truncated", tabindex: -1 });
  const refresh = button(t("contest.refresh"), () => pages.show().then(goToTop), {
    class: "quiet small",
  });
  const list = h("ul", { class: "grid contest-cards" });
  const drawCards = keyedList(list, {
    create: (/** @type {Api.Candidate} */ candidate) => card(live, voter, candidate),
    update: (element, candidate) => element.update(candidate),
  });

  /** @param {string} text */
  async function find(text) {
    q = text;
    await pages.show(1);
    announce(heading.textContent ?? "");
  }

  async function followCategory() {
    if (category === live.category?.id) return;
    category = live.category?.id;
    searching.value = "";
    await find("");
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  function reorder() {
    sort = sorter.value;
    pages.show(1);
  }

  function goToTop() {
    heading.focus({ preventScroll: true });
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  /** @param {{page: number, per_page: number}} paging @param {AbortSignal} signal */
  async function readPage(paging, signal) {
    if (sort === "votes" && live.hidden) sort = "number";
    sorter.value = sort;
    const { version, candidates: qualified } = live.contest;
    return {
      ...(await live.get(
        "/candidates",
        { ...paging, q, sort, category_id: q ? undefined : category },
        signal,
      )),
      version,
      qualified,
    };
  }

  /** @param {Api.CandidateList & {version: number, qualified: number}} answer
   * @param {number} page */
  function drawPage({ candidates, total, version, qualified }, page) {
    setQuery({ category, q, sort: sort === "number" ? "" : sort, page: page > 1 ? page : "" });
    [shown, qualifiedWhenListed] = [candidates, qualified];
    const values = { count: total };
    const parts = [live.category && categoryName(live.category), t("contest.candidates", values)];
    setText(heading, q ? t("contest.found", values) : parts.filter(Boolean).join(" · "));
    draw();
    live.fetchCounts(shown.map(({ id }) => id));
    if (version !== live.contest.version) followEdit();
    return total ? list : nobody(q);
  }

  /** Edits show in place. A card whose candidate has gone stays, and takes no votes.
   * @param {AbortSignal} signal */
  async function readEdits(signal) {
    const before = shown;
    const fresh = await live.candidates(
      before.map(({ id }) => id),
      signal,
    );
    return before.map(
      (old) => fresh.find(({ id }) => id === old.id) ?? { ...old, disqualified: true },
    );
  }

  /** @param {Api.Candidate[]} edited */
  function drawEdits(edited) {
    shown = shown.map((old) => edited.find(({ id }) => id === old.id) ?? old);
    draw();
  }

  function followEdit() {
    (shown.length ? edits : pages).refresh();
  }

  function draw() {
    drawCards(shown);
    const counts = shown.map(({ id }) => live.votesOf(id) ?? 0);
    const isAhead = (/** @type {number} */ count, /** @type {number} */ i) =>
      count > counts[i - 1] && shown[i].category_id === shown[i - 1].category_id;
    const overtaken = sort === "votes" && counts.some(isAhead);
    const changed =
      qualifiedWhenListed !== live.contest.candidates || shown.some((c) => c.disqualified);
    if (changed && !shown.length) pages.refresh();
    refresh.hidden = !overtaken && !changed;
    sorter.options[SORTS.indexOf("votes")].disabled = live.hidden;
  }

  const edits = resource(readEdits, { signal: live.signal, onData: drawEdits });
  const pages = pagedView(
    { read: readPage, draw: drawPage, perPage: PER_PAGE, page: pageIn(query), onTurned: goToTop },
    live.signal,
  );
  const element = h(
    "section",
    { class: "stack contest-list" },
    categoryButtons(live, voter),
    h("div", { class: "contest-tools", role: "search" }, searching, sorter),
    h("div", { class: "contest-list-head" }, heading, refresh),
    pages,
  );
  live.onEdit(followEdit);
  await pages.ready;
  voter.onChange(draw);
  live.onChange(followCategory);
  return element;
}

/** @param {string} q */
const nobody = (q) =>
  q
    ? notice({ title: t("contest.noMatch"), text: t("contest.noMatch.advice") })
    : notice({ title: t("contest.nobody"), text: t("contest.nobody.advice") });
