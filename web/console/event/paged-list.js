/** A list that is read a page at a time, and follows its event without moving under the pointer. */

import { fill, h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { setQuery } from "../../core/router.js";
import { get } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { field, form } from "../../ui/form.js";
import { pagedView, pageIn } from "../../ui/paged.js";
import { guardMoved } from "../../ui/taps.js";
import { settingsOf } from "./kind.js";
import { PACE, refreshOnChange } from "./updates.js";

/** @import { Field } from "../../ui/form.js" */

/**
 * @param {import("./kind.js").EventConsole | {signal: AbortSignal}} owner An event's page, or any other.
 * @param {object} list
 * @param {string} list.path
 * @param {string} list.name The answer's field that has the rows.
 * @param {(rows: any[]) => Child} list.draw
 * @param {Child} list.empty What to show when there is nothing at all.
 * @param {() => void} [list.onDrawn] Runs when the rows on show have changed, even to none.
 * @param {Record<string, string>} [list.query] Sent with every request.
 * @param {(Field & Record<string, unknown>)[]} [list.filters]
 * @param {number} [list.perPage]
 */
export function pagedList(owner, { filters = [], perPage = 20, ...list }) {
  const live = "event" in owner ? owner : undefined;
  const address = new URLSearchParams(location.search);
  let chosen = Object.fromEntries(filters.map(({ name }) => [name, address.get(name) ?? ""]));
  const rows = h("div", { tabindex: -1 });
  const total = h("span", { class: "muted small" });
  const behind = button(t("event.list.behind"), catchUp, { class: "spark small", hidden: true });
  /** @type {any} */
  let latest;
  /** The answer on show, which may be an older one. @type {any} */
  let shown;

  /** @param {object} paging @param {AbortSignal} signal */
  async function read(paging, signal) {
    const answer = await get(list.path, { query: { ...list.query, ...chosen, ...paging }, signal });
    if (!live) return answer;
    // Rows are also drawn from the settings.
    const settings = settingsOf(live.kind).map(({ name }) => Object(live.event)[name]);
    return { ...answer, settings, zone: live.event.time_zone };
  }

  /** @param {any} answer @param {number} page @param {boolean} isRefresh */
  function draw(answer, page, isRefresh) {
    latest = answer;
    const inAddress = pageIn(new URLSearchParams(location.search));
    if (page !== inAddress) setQuery({ page: page > 1 ? page : null });
    if (isRefresh && isInUse()) behind.hidden = JSON.stringify(latest) === JSON.stringify(shown);
    else catchUp();
    return rows;
  }

  function catchUp() {
    shown = latest;
    if (document.activeElement === behind) rows.focus({ preventScroll: true });
    behind.hidden = true;
    setText(total, shown.total ? t("event.list.total", { count: shown.total }) : "");
    const nothing = Object.values(chosen).some(Boolean) ? t("event.list.unmatched") : list.empty;
    const empty = typeof nothing === "string" ? h("p", { class: "card muted" }, nothing) : nothing;
    guardMoved(rows, () => fill(rows, shown.total ? list.draw(shown[list.name]) : empty));
    list.onDrawn?.();
  }

  function isInUse() {
    // A finger gives no warning, so on a touch screen any row in sight may be about to be pressed.
    const { top = innerHeight } = rows.querySelector("tbody")?.getBoundingClientRect() ?? {};
    if (matchMedia("(hover: none)").matches && top < innerHeight) return true;
    return (
      rows.matches(":hover") ||
      Boolean(rows.querySelector(":focus") ?? document.querySelector("dialog[open]"))
    );
  }

  const pages = pagedView({ read, draw, perPage, page: pageIn(address), ...PACE }, owner.signal);
  if (live) refreshOnChange(live, pages);
  const search = filterForm(filters, chosen, (values) => {
    chosen = values;
    setQuery({ ...chosen, page: null });
    // Not awaited: a busy form would ignore the next change of a filter.
    pages.show(1);
  });
  rows.addEventListener("pointerleave", () => behind.hidden || isInUse() || catchUp());
  const bar = h("p", { class: "row spread event-list-bar" }, total, behind);
  const element = h("div", { class: "stack event-list" }, search, bar, pages);
  const { show, refresh, ready } = pages;
  return Object.assign(element, { reload: () => show(), refresh, ready });
}

/**
 * @param {(Field & Record<string, unknown>)[]} filters
 * @param {Record<string, string>} values
 * @param {(values: Record<string, string>) => unknown} onSubmit
 */
function filterForm(filters, values, onSubmit) {
  if (!filters.length) return null;
  const fields = filters.map((filter) =>
    field({
      type: "search",
      value: values[filter.name],
      onchange: filter.options && (() => element.send.click()),
      ...filter,
    }),
  );
  const element = form({ submit: t("console.search"), onSubmit }, fields);
  element.classList.add("event-search");
  element.send.classList.remove("primary");
  return element;
}
