/** A list that is read a page at a time. */
import { h } from "../core/dom.js";
import { pager } from "./pager.js";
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
  return Object.assign(h("div", { class: "stack" }, region, pages), { show, refresh, ready });
}
