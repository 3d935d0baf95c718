import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "./action.js";

// The server refuses a higher number, rather than answer with an empty page.
const LAST_PAGE = 1_000_000;

/**
 * Previous and next. It stays in place, and keeps the focus, while `update` moves it on.
 * @param {(page: number) => unknown} onPage
 */
export function pager(onPage) {
  let current = 1;
  const previous = button(t("ui.previous"), () => onPage(current - 1));
  const next = button(t("ui.next"), () => onPage(current + 1));
  const place = h("span", { "aria-live": "polite" });
  const attributes = { class: "pager", "aria-label": t("ui.pages"), hidden: true };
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
