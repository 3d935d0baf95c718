/** A list that is read a page at a time, and follows the rush without moving under the pointer. */
import { get, inOrder } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { setQuery } from "../../core/router.js";
import { button } from "../../ui/action.js";
import { field, form } from "../../ui/form.js";
import { pageIn, pager } from "../../ui/pager.js";
import { load } from "../../ui/states.js";

/** @typedef {import("../../core/dom.js").Child} Child */

/**
 * @param {Pick<import("./office.js").Office, "signal"> & Partial<import("./office.js").Office>} office
 * @param {object} list
 * @param {string} list.path
 * @param {string} list.name The answer's field that has the rows.
 * @param {(rows: any[]) => Child} list.draw
 * @param {string} list.empty What to say when there is nothing at all.
 * @param {Record<string, string>} [list.query] Sent with every request.
 * @param {(import("../../ui/form.js").Field & Record<string, unknown>)[]} [list.filters]
 * @param {number} [list.perPage]
 */
export function pagedList({ signal, onCue }, { filters = [], perPage = 20, ...list }) {
  const address = new URLSearchParams(location.search);
  let page = pageIn(address);
  let chosen = Object.fromEntries(filters.map(({ name }) => [name, address.get(name) ?? ""]));
  /** The rows on show. Empty from when the clerk asks for others until they come. */
  let shown = "";
  let timesAsked = 0;
  const newest = inOrder();
  const region = h("div", { tabindex: -1 });
  const pages = pager(go);
  const total = h("span", { class: "muted small" });
  const behind = button(t("rush.list.behind"), refresh, { class: "spark small", hidden: true });

  /** @returns {Promise<any>} */
  async function read(wanted = page) {
    const query = { ...list.query, ...chosen, page: wanted, per_page: perPage };
    const answer = await get(list.path, { query, signal });
    const last = Math.max(1, Math.ceil(answer.total / perPage));
    return wanted <= last ? { ...answer, page: wanted } : read(last);
  }

  /** @param {any} answer */
  function content(answer) {
    shown = JSON.stringify([answer[list.name], answer.total]);
    page = answer.page;
    behind.hidden = true;
    pages.update({ page, total: answer.total, perPage });
    total.textContent = answer.total ? t("rush.list.total", { count: answer.total }) : "";
    if (answer.total) return list.draw(answer[list.name]);
    const isFiltered = Object.values(chosen).some(Boolean);
    return h("p", { class: "card muted" }, isFiltered ? t("rush.list.unmatched") : list.empty);
  }

  /** @param {Parameters<typeof load>[1]} rows */
  async function show(rows) {
    const hadFocus = [region, behind].some((part) => part.contains(document.activeElement));
    await load(region, rows);
    const isAdrift = [behind, document.body].some((part) => part === document.activeElement);
    if (hadFocus && isAdrift) region.focus({ preventScroll: true });
  }

  function refresh() {
    return show(async (isLatest) => {
      timesAsked++;
      shown = "";
      const answer = await read();
      return isLatest() && content(answer);
    });
  }

  function isInUse() {
    // A finger gives no warning, so on a touch screen any row in sight may be about to be pressed.
    const { top = innerHeight } = region.querySelector("tbody")?.getBoundingClientRect() ?? {};
    if (matchMedia("(hover: none)").matches && top < innerHeight) return true;
    return (
      region.matches(":hover, :has(:focus)") || Boolean(document.querySelector("dialog[open]"))
    );
  }

  /** A failure leaves the list as it is. The shell says when the page is out of date. */
  async function follow() {
    const askedBefore = timesAsked;
    const answer = await newest(read()).catch(() => null);
    if (!answer || askedBefore !== timesAsked) return;
    if (JSON.stringify([answer[list.name], answer.total]) === shown) return;
    behind.hidden = !shown || !isInUse();
    if (behind.hidden) await show(async () => content(answer));
  }

  /** @param {number} next */
  function go(next) {
    page = next;
    setQuery({ ...chosen, page: page > 1 ? page : null });
    return refresh();
  }

  const search = filterForm(filters, chosen, (values) => {
    chosen = values;
    // Not awaited: a busy form would ignore the next change of a filter.
    go(1);
  });
  onCue?.(follow);
  region.addEventListener("pointerleave", () => behind.hidden || follow());
  refresh();
  const news = h("p", { class: "rush-list-news" }, behind);
  const element = h("div", { class: "stack rush-list" }, search, region, total, pages, news);
  return Object.assign(element, { refresh });
}

/**
 * @param {(import("../../ui/form.js").Field & Record<string, unknown>)[]} filters
 * @param {Record<string, string>} values
 * @param {(values: Record<string, string>) => unknown} onSubmit
 */
function filterForm(filters, values, onSubmit) {
  if (!filters.length) return null;
  const fields = filters.map((filter) =>
    field({
      type: "search",
      value: values[filter.name],
      onchange: filter.options && (() => element.requestSubmit()),
      ...filter,
    }),
  );
  const element = form({ submit: t("ui.search"), onSubmit }, fields);
  element.classList.add("rush-search");
  element.querySelector("button")?.classList.remove("primary");
  return element;
}
