/** Ten plates at a time, with search, filters and pages. */

import { fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { setQuery } from "../core/router.js";
import { ifStorageWorks } from "../core/storage.js";
import { get } from "../sdk/api.js";
import { button, disable } from "../ui/action.js";
import { field, formValues } from "../ui/form.js";
import { onTyped } from "../ui/keys.js";
import { pagedView, pageIn } from "../ui/paged.js";
import { stack } from "../ui/parts.js";
import { notice } from "../ui/states.js";
import { PLATE_STATES, totalOf } from "./board.js";
import { plateList } from "./plate-list.js";

/** @typedef {{plates: Api.Plate[], total: number, page: number}} Found */

const PER_PAGE = 10;
const ANY_PAGE = 0;

/**
 * @param {import("./board.js").Board} board
 * @param {Pick<Page, "query" | "signal">} page
 * @param {import("./plate-list.js").Visitor} [visitor]
 */
export function plateSearch(board, { query, signal }, visitor) {
  const list = plateList(board, signal, visitor);
  const filters = filterFields(query, () => choose(1));
  const summary = h("p", { class: "muted small", role: "status" });
  const message = h("div", { class: "optional" });
  const results = stack(list, message);
  const others = button(t("rush.others"), showOthers, { class: "quiet small" });
  /** @type {Found} */
  let shown = { plates: [], total: 0, page: 1 };
  /** A first page stays out of the address, which people pass on, but outlasts a reload. */
  let isChosen = query.has("page") || Object.values(formValues(filters)).some(Boolean);
  const firstPage = () => Number(remember(board.path)) || ANY_PAGE;

  /** @param {{page: number}} paging @param {AbortSignal} signal @returns {Promise<Found>} */
  function read({ page }, signal) {
    const query = { ...formValues(filters), ...(page === ANY_PAGE ? { spread: true } : { page }) };
    return get(`${board.path}/plates`, { query, signal });
  }

  /** @param {Found} found @param {number} page @param {boolean} isRefresh */
  function draw(found, page, isRefresh) {
    shown = isRefresh && page === shown.page ? keepShown(found) : found;
    list.show(shown.plates);
    setText(summary, t("rush.found", { count: found.total }));
    fill(message, !shown.plates.length && nothingFound());
    if (isChosen) setQuery({ page });
    else if (found.total) remember(board.path, page);
    return results;
  }

  function nothingFound() {
    if (!totalOf(board.rush.counts)) {
      return notice({ title: t("rush.none"), text: t("rush.none.advice") });
    }
    const action = button(t("rush.clear"), () => filters.clear());
    return notice({ title: t("rush.unmatched"), text: t("rush.unmatched.advice"), action });
  }

  /** @param {number} page */
  function choose(page) {
    isChosen = true;
    setQuery({ ...formValues(filters), page: page || null });
    return pages.show(page);
  }

  function showOthers() {
    filters.state.value = "free";
    return choose(ANY_PAGE);
  }

  function onTurned() {
    isChosen = true;
    if (!signal.aborted) setQuery({ page: shown.page });
  }

  /** New plates may fill up a page, but never replace those under a finger. @param {Found} found */
  function keepShown(found) {
    const kept = shown.plates.filter(board.isOnOffer);
    const isSame = kept.every(({ id }, i) => found.plates[i]?.id === id);
    if (isSame || board.rush.state === "draft") return found;
    const plates = kept.map((old) => found.plates.find(({ id }) => id === old.id) ?? old);
    return { ...found, plates };
  }

  const page = isChosen ? pageIn(query) : firstPage();
  const pages = pagedView({ read, draw, perPage: PER_PAGE, page, onTurned }, signal);
  board.onChange(() => disable(others, !board.rush.counts.free && t("rush.off.noneFree")));
  board.onStock(() => (shown.total || isChosen ? pages.refresh() : pages.show(firstPage())));
  const element = h(
    "section",
    { class: "stack rush-plate-search", "aria-label": t("rush.plates") },
    filters,
    h("div", { class: "row spread" }, summary, others),
    pages,
  );
  return Object.assign(element, { ready: pages.ready });
}

/** Reads, or with a value writes, what this tab keeps. @param {string} key @param {number} [value] */
const remember = (key, value) =>
  ifStorageWorks(() => {
    if (value) sessionStorage.setItem(key, String(value));
    return sessionStorage.getItem(key);
  });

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
  const toggle = button(t("rush.filters"), () => expand(toggle.matches("[aria-expanded=false]")));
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
