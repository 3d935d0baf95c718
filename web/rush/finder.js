/** Ten plates at a time, with search, filters and pages. */

import { get } from "../core/api.js";
import { fill, h, setText } from "../core/dom.js";
import { isCancelled } from "../core/errors.js";
import { t } from "../core/i18n.js";
import { setQuery } from "../core/router.js";
import { button } from "../ui/action.js";
import { field, formValues } from "../ui/form.js";
import { pageIn, pager } from "../ui/pager.js";
import { failure, loading, notice } from "../ui/states.js";
import { onTyped } from "../ui/typing.js";
import { PLATE_STATES, totalOf } from "./board.js";
import { plateList } from "./plate-list.js";

/** @typedef {{plates: import("./board.js").Plate[], total: number, page: number}} Found */

const PER_PAGE = 10;

/**
 * @param {import("./board.js").Board} board
 * @param {Pick<import("../core/router.js").Page, "query" | "signal">} page
 * @param {import("./plate-list.js").Hand} [hand]
 */
export function finder(board, { query, signal }, hand) {
  const list = plateList(board, signal, hand);
  const filters = filterFields(query, () => go(1));
  const summary = h("p", { class: "muted small", role: "status" });
  const message = h("div", null, loading());
  const pages = pager(go);
  const others = button(t("rush.others"), showOthers, { class: "quiet small" });
  /** @type {Found} */
  let shown = { plates: [], total: 0, page: 1 };
  let turn = 0;

  /**
   * @param {number} page Or 0 for one picked at random.
   * @param {(found: Found) => Found} [adjust]
   */
  async function read(page, adjust = (found) => found) {
    const mine = ++turn;
    const query = { ...formValues(filters), ...(page ? { page } : { spread: true }) };
    try {
      const found = await get(`${board.path}/plates`, { query, signal });
      if (mine !== turn) return;
      // A link may name a page that a filter no longer reaches.
      const last = Math.ceil(found.total / PER_PAGE);
      if (last && found.page > last) await read(last);
      else show(adjust(found));
    } catch (error) {
      if (mine !== turn || isCancelled(error)) return;
      list.show([]);
      fill(
        message,
        failure(error, () => read(page)),
      );
    }
  }

  /** @param {Found} found */
  function show(found) {
    shown = found;
    list.show(found.plates);
    pages.update({ ...found, perPage: PER_PAGE });
    setText(summary, t("rush.found", { count: found.total }));
    fill(message, !found.plates.length && nothingFound());
  }

  function nothingFound() {
    if (!totalOf(board.rush.counts)) {
      return notice({ title: t("rush.none"), text: t("rush.none.advice") });
    }
    const action = button(t("rush.clear"), () => filters.clear());
    return notice({ title: t("rush.unmatched"), text: t("rush.unmatched.advice"), action });
  }

  /** @param {number} page */
  function go(page) {
    setQuery({ ...formValues(filters), page });
    return read(page);
  }

  async function showOthers() {
    filters.state.value = "free";
    await read(0);
    setQuery({ ...formValues(filters), page: shown.page });
  }

  /** New plates may fill up a page, but never replace those under a finger. @param {Found} found */
  const keepShown = (found) =>
    board.rush.state === "draft" || shown.plates.every(({ id }, i) => found.plates[i]?.id === id)
      ? found
      : { ...found, plates: shown.plates };

  /** A first page stays out of the address, which people pass on, but outlasts a reload. */
  async function start() {
    const isChosen = query.has("page") || Object.values(formValues(filters)).some(Boolean);
    if (isChosen) return read(pageIn(query));
    await read(Number(remember(board.path)));
    if (shown.total) remember(board.path, shown.page);
  }

  board.onChange(() => others.setAttribute("aria-disabled", String(!board.rush.counts.free)));
  board.onStock(() => (shown.total ? read(shown.page, keepShown) : start()));
  const element = h(
    "section",
    { class: "stack rush-finder", "aria-label": t("rush.plates") },
    filters,
    h("div", { class: "row spread" }, summary, others),
    list,
    message,
    pages,
  );
  return Object.assign(element, { ready: start() });
}

/** Reads, or with a value writes, what this tab keeps. A frame may be denied its storage.
 * @param {string} key @param {number} [value] */
function remember(key, value) {
  try {
    if (value) sessionStorage.setItem(key, String(value));
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {URLSearchParams} query @param {() => unknown} onChange */
function filterFields(query, onChange) {
  /** @param {string} name @param {object} more */
  const filter = (name, more) =>
    field({ name, label: t(`rush.filter.${name}`), value: query.get(name), ...more });
  /** @param {string} name */
  const text = (name) =>
    filter(name, {
      type: "search",
      placeholder: t(`rush.filter.${name}.example`),
      maxlength: 40,
      autocomplete: "off",
    });
  /** @param {string} name @param {string[][]} options */
  const choice = (name, options) => filter(name, { options: [["", t("rush.any")], ...options] });

  const states = PLATE_STATES.map((state) => [state, t(`rush.plate.${state}`)]);
  const state = choice("state", states);
  const tier = choice("tier", [
    ["normal", t("rush.normal")],
    ["premium", t("rush.premium")],
  ]);
  const search = text("q");
  const more = [text("ends"), text("without"), tier, state];
  const rest = h("div", { class: "rush-more" }, more);
  const toggle = button(t("rush.filters"), () => expand(toggle.ariaExpanded !== "true"));
  const element = h("div", { class: "rush-filters", role: "search" }, search, toggle, rest);

  /** @param {boolean} open */
  const expand = (open) => toggle.setAttribute("aria-expanded", String(open));
  expand(more.some(({ control }) => control.value));

  onTyped(element, onChange);

  function clear() {
    for (const { control } of [search, ...more]) control.value = "";
    search.control.focus();
    return onChange();
  }
  return Object.assign(element, { clear, state: state.control });
}
