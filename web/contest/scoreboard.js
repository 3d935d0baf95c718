/** The leaders as bars that grow and change places. It is sized by its font. */
import { h, redraw, setText } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { resource } from "../core/resource.js";
import { keyedList } from "../ui/list.js";
import { numberIn } from "../ui/paged.js";
import { loading } from "../ui/states.js";
import { portrait } from "./portrait.js";
import { standings } from "./standings.js";

/** @import { LiveContest } from "./live-contest.js" */
/** @import { Standing } from "./standings.js" */

// Longer than the rows' transition, so that one move ends before the next begins.
const BEAT_MS = 700;
const REVEAL_MS = 3_600;
const MOST_ROWS = 30;

/** How many rows an address asks for. @param {URLSearchParams} query @param {number} usual */
export const rowsIn = (query, usual) => numberIn(query, "top", usual, MOST_ROWS);

/**
 * @param {LiveContest} live
 * @param {number} most
 * @param {(category: LiveContest["category"]) => void} [onCategory] Told which is on show, since
 *   the bars follow a change of category a moment later.
 */
export function scoreboard(live, most, onCategory) {
  const list = h("ol", { class: "contest-bars", "aria-label": t("contest.leaders") });
  const placeholder = h("div", { class: "contest-placeholder" });
  const footnote = h("p", { class: "contest-footnote" });
  const wait = loading();
  const element = h("div", { class: "contest-scoreboard" }, list, placeholder, footnote, wait);
  /** Those who have been read since the last edit. @type {Map<number, Api.Candidate>} */
  let known = new Map();
  const arrange = keyedList(list, { create: row });
  let wasHidden = false;

  /** @param {AbortSignal} signal */
  async function read(signal) {
    const people = known;
    const { category } = live;
    const all = standings(live.talliesIn() ?? new Map());
    const missing = all.slice(0, most).flatMap(({ id }) => (people.has(id) ? [] : id));
    for (const candidate of await live.candidates(missing, signal)) {
      people.set(candidate.id, candidate);
    }
    return { all, people, category };
  }

  /** @param {Awaited<ReturnType<typeof read>>} leaders */
  function draw({ all, people, category }) {
    const top = all.slice(0, most);
    if (!live.tallies || !top.length) return;
    onCategory?.(category);
    element.style.setProperty("--rows", String(top.length));
    wait.remove();
    if (wasHidden) reveal();
    arrange(top);
    // A row that was moved in the document must be laid out once, or it would jump.
    list.getBoundingClientRect();
    top.forEach((standing, place) => {
      const shown = /** @type {ReturnType<typeof row>} */ (list.children[place]);
      shown.update(standing, place, top[0].votes, people.get(standing.id));
    });
    const last = top[top.length - 1];
    const count = last.votes && all.slice(most).filter(({ rank }) => rank === last.rank).length;
    setText(footnote, count ? t("contest.tiedBelow", { count, rank: last.rank }) : "");
  }

  /** It plays once, and not again for each row that changes places. */
  function reveal() {
    wasHidden = false;
    list.classList.add("contest-reveal");
    setTimeout(() => list.classList.remove("contest-reveal"), REVEAL_MS);
  }

  const leaders = resource(read, { signal: live.signal, onData: draw, restMs: BEAT_MS });
  live.onEdit(() => {
    known = new Map();
  });
  live.onChange(() => {
    const { state } = live.contest;
    const { candidates } = live.category ?? live.contest;
    const { hidden } = live;
    if (!list.children.length)
      element.style.setProperty("--rows", String(Math.min(most, candidates)));
    wasHidden ||= hidden;
    list.hidden = hidden || !candidates;
    placeholder.hidden = !list.hidden;
    // Drawing before the counts have come would only put off the first real drawing by a beat.
    if (!list.hidden) return live.tallies && leaders.refresh();
    onCategory?.(live.category);
    wait.remove();
    arrange([]);
    setText(footnote, "");
    redraw(placeholder, [hidden, state], () => placeholderText(hidden, state));
  });
  return element;
}

/** @param {boolean} hidden @param {string} state */
function placeholderText(hidden, state) {
  if (!hidden) return h("b", null, t("contest.nobody"));
  const advice = state === "closed" ? t("contest.hidden.soon") : t("contest.hidden.advice");
  return [h("b", null, t("contest.hidden")), h("p", null, advice)];
}

function row() {
  const rank = h("span", { class: "contest-bar-rank" });
  const who = h("span", { class: "contest-bar-who" });
  const votes = h("b", { class: "contest-bar-votes" });
  const element = h("li", null, rank, who, votes);

  /** @param {Standing} standing @param {number} place @param {number} best @param {Api.Candidate} [candidate] */
  function update(standing, place, best, candidate) {
    element.style.setProperty("--place", String(place));
    element.style.setProperty("--share", String(best && standing.votes / best));
    element.classList.toggle("contest-leader", best > 0 && standing.rank === 1);
    setText(rank, best ? String(standing.rank) : "–");
    setText(votes, formatNumber(standing.votes));
    if (!candidate) return;
    redraw(who, candidate, () => [
      portrait(candidate),
      h("span", { class: "contest-bar-name truncated" }, candidate.name),
      h("span", { class: "contest-bar" }),
    ]);
  }
  return Object.assign(element, { update });
}
