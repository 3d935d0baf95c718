import { h } from "../core/dom.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} label
 * @property {(row: Row) => import("../core/dom.js").Child} cell
 * @property {boolean} [numeric]
 * @property {boolean} [wide] On a card, it has a line to itself and needs no label.
 */

/**
 * @template Row
 * @param {string} label What it lists, for screen readers.
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {{cards?: boolean}} [options] Whether a phone shows each row as a card.
 */
export function table(label, columns, rows, { cards = columns.length > 3 } = {}) {
  const head = columns.map(({ label, numeric }) =>
    h("th", { scope: "col", class: numeric && "numeric" }, label),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      null,
      columns.map(({ label, cell, numeric, wide }) =>
        h("td", { class: numeric && "numeric", "data-label": !wide && label }, cell(row)),
      ),
    ),
  );
  return h(
    "div",
    {
      class: cards ? "table table-cards" : "table",
      role: "group",
      "aria-label": label,
      tabindex: 0,
    },
    h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, body)),
  );
}
