import { h } from "../core/dom.js";
import { formatNumber } from "../core/i18n.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} label
 * @property {(row: Row) => Child} cell
 * @property {boolean} [numeric] It is aligned to the end, and a number gets its separators.
 * @property {boolean} [wide] On a card, it has a line to itself and needs no label.
 */

/** @template Row @typedef {(Column<Row> | false | undefined)[]} Columns The empty are left out. */

/**
 * @template Row
 * @param {string} label What it lists, for screen readers.
 * @param {Columns<Row>} listed
 * @param {Row[]} rows
 * @param {{cards?: boolean}} [options] Whether a phone shows each row as a card.
 */
export function table(label, listed, rows, { cards } = {}) {
  const columns = listed.filter((column) => !!column);
  const head = columns.map(({ label, numeric }) =>
    h("th", { scope: "col", class: numeric && "numeric" }, label),
  );
  const body = rows.map((row) => {
    const cells = columns.map(({ label, cell, numeric, wide }) => {
      const value = cell(row);
      const shown = numeric && typeof value === "number" ? formatNumber(value) : value;
      return h("td", { class: numeric && "numeric", "data-label": !wide && label }, shown);
    });
    return h("tr", null, cells);
  });
  return h(
    "div",
    {
      class: (cards ?? columns.length > 3) ? "table table-cards" : "table",
      role: "group",
      "aria-label": label,
      tabindex: 0,
    },
    h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, body)),
  );
}
