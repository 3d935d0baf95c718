import { h } from "../../core/dom.js";
import { pager } from "../../ui/pager.js";
import { load } from "../../ui/states.js";

/**
 * A part of a page that shows a list a page at a time. `show` turns to a page, or reads the
 * present one again.
 * @param {number} perPage
 * @param {(paging: {page: number, per_page: number}) => Promise<{total: number, content: import("../../core/dom.js").Child}>} read
 * @param {(page: number) => void} [onShown]
 */
export function paged(perPage, read, onShown) {
  const region = h("div", { class: "stack", tabindex: -1 });
  const pages = pager(show);
  let current = 1;

  /** @returns {Promise<void>} */
  async function show(page = current) {
    current = page;
    const hadFocus = region.contains(document.activeElement);
    let last = page;
    await load(region, async (isLatest) => {
      const { total, content } = await read({ page, per_page: perPage });
      if (!isLatest()) return null;
      last = Math.max(1, Math.ceil(total / perPage));
      pages.update({ page, total, perPage });
      onShown?.(page);
      return content;
    });
    if (page === current && page > last) return show(last);
    if (hadFocus && document.activeElement === document.body) region.focus({ preventScroll: true });
  }
  return Object.assign(h("div", { class: "stack" }, region, pages), { show });
}
