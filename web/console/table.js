import { h } from "../core/dom.js";

/**
 * A table that scrolls sideways on a narrow screen.
 * @template Row
 * @param {string} label What it lists, for screen readers.
 * @param {{label: string, cell: (row: Row) => import("../core/dom.js").Child, numeric?: boolean}[]} columns
 * @param {Row[]} rows
 */
export function table(label, columns, rows) {
  const head = columns.map(({ label, numeric }) =>
    h("th", { scope: "col", class: numeric && "numeric" }, label),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      null,
      columns.map(({ cell, numeric }) => h("td", { class: numeric && "numeric" }, cell(row))),
    ),
  );
  return h(
    "div",
    { class: "table", role: "group", "aria-label": label, tabindex: 0 },
    h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, body)),
  );
}
