/** A list that is read a page at a time. */
import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "./action.js";
import { stack } from "./parts.js";
import { view } from "./view.js";

/**
 * A view with a pager under it. Past the end of the list it shows the last page.
 * @template {{total: number, page?: number}} Answer
 * @param {object} list
 * @param {(paging: {page: number, per_page: number}, signal: AbortSignal) => Promise<Answer>} list.read
 *   An answer with a `page` is taken to be that page.
 * @param {(answer: Answer, page: number, isRefresh: boolean) => Child} list.draw
 * @param {number} list.perPage
 * @param {number} [list.page] Where it starts.
 * @param {() => void} [list.onTurned] Runs when the page that the pager asked for is shown.
 * @param {number} [list.restMs] The least time between two refreshes.
 * @param {AbortSignal} signal
 */
export function pagedView({ read, draw, perPage, page: wanted = 1, onTurned, restMs }, signal) {
  const region = h("div", { class: "stack", tabindex: -1 });
  const pages = pager((page) => show(page).then(onTurned));

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<{answer: Answer, page: number}>}
   */
  async function readPage(signal, page = wanted) {
    const answer = await read({ page, per_page: perPage }, signal);
    const last = Math.max(1, Math.ceil(answer.total / perPage));
    return page <= last ? { answer, page: answer.page ?? page } : readPage(signal, last);
  }

  /** @param {{answer: Answer, page: number}} result @param {boolean} isRefresh */
  function drawPage({ answer, page }, isRefresh) {
    wanted = page;
    pages.update({ page, total: answer.total, perPage });
    return draw(answer, page, isRefresh);
  }

  /** Turns to a page, or reads the present one again. */
  function show(page = wanted) {
    wanted = page;
    return reload();
  }

  const { reload, refresh, ready } = view(region, readPage, drawPage, signal, { restMs });
  return Object.assign(stack(region, pages), { show, refresh, ready });
}

// The server refuses a higher number, rather than answer with an empty page.
const LAST_PAGE = 1_000_000;

/**
 * Previous and next. It stays in place, and keeps the focus, while `update` moves it on.
 * @param {(page: number) => unknown} onPage
 */
function pager(onPage) {
  let current = 1;
  const previous = button(t("ui.previous"), () => onPage(current - 1));
  const next = button(t("ui.next"), () => onPage(current + 1));
  const place = h("span", { "aria-live": "polite" });
  const attributes = { class: "line numeric pager", "aria-label": t("ui.pages"), hidden: true };
  const element = h("nav", attributes, previous, place, next);

  /** @param {{page: number, total: number, perPage: number}} position */
  function update({ page, total, perPage }) {
    const pages = Math.max(1, Math.ceil(total / perPage));
    current = page;
    element.hidden = pages === 1 && page === 1;
    previous.setAttribute("aria-disabled", String(page <= 1));
    next.setAttribute("aria-disabled", String(page >= pages));
    setText(place, t("ui.page", { page, pages }));
  }
  return Object.assign(element, { update });
}

/** A whole number in an address, from 1 to `most`.
 * @param {URLSearchParams} query @param {string} name @param {number} usual @param {number} most */
export const numberIn = (query, name, usual, most) =>
  Math.min(Math.max(1, Number.parseInt(query.get(name) ?? "", 10) || usual), most);

/** @param {URLSearchParams} query */
export const pageIn = (query) => numberIn(query, "page", 1, LAST_PAGE);
