/** What a sheet with money has beyond other sheets: amounts and statuses to ask about, and rows left out. */

import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { button } from "../../ui/action.js";
import { field, form } from "../../ui/form.js";
import { row, stack } from "../../ui/parts.js";

/** @typedef {import("../../sdk/api.js").RowProblem & {reference: string}} LeftOutRow */

/** @type {import("../../console/import.js").Ask} */
export function askAboutStatuses(problems, answered, answer) {
  const unknown = problems.filter(({ code }) => code === "unknown_status");
  const statuses = [...new Set(unknown.map(({ values }) => values?.status ?? ""))];
  if (statuses.length === 0) return null;
  const questions = statuses.map((status, i) =>
    field({
      name: `status_${i}`,
      label: status ? t("rush.statement.ask", { status }) : t("rush.statement.askBlank"),
      required: true,
      options: [
        ["", t("rush.statement.choose")],
        ["paid", t("rush.statement.paid")],
        ["unpaid", t("rush.statement.unpaid")],
      ],
    }),
  );
  /** @param {"paid" | "unpaid"} choice */
  const meaning = (choice) => [
    ...Object(answered[choice] ?? []),
    ...statuses.filter((_, i) => questions[i].control.value === choice),
  ];
  const onSubmit = () => answer({ ...answered, paid: meaning("paid"), unpaid: meaning("unpaid") });
  return form({ submit: t("rush.statement.again"), onSubmit }, questions);
}

/** @param {object} result */
export function leftOutRows(result) {
  /** @type {LeftOutRow[]} */
  const rows = Object(result).left_out;
  const title = t("rush.statement.leftOut");
  /** @param {LeftOutRow} row */
  const why = (row) => errorText(row, "rush.leftOut");
  return (
    rows.length > 0 &&
    stack(
      h("h3", null, title),
      table(
        title,
        [
          { label: t("import.row"), cell: ({ row }) => row },
          { label: t("column.reference"), cell: ({ reference }) => reference },
          { label: t("rush.statement.why"), cell: why, wide: true },
        ],
        rows,
      ),
    )
  );
}

/** Asks what a sheet means by 1,200 or 1.200. @type {import("../../console/import.js").Ask} */
export function askAboutAmounts(problems, answered, answer) {
  const value = problems.find(({ code }) => code === "ambiguous_amount")?.values?.value;
  if (!value) return null;
  const digits = String(value).normalize("NFKC");
  const [, whole, mark, rest] = digits.match(/(\d+)([.,])(\d+)/) ?? [];
  const [own, other] = mark === "." ? ["point", "comma"] : ["comma", "point"];
  /** @param {string} number @param {string} decimal */
  const choice = (number, decimal) =>
    button(t("rush.decimal.choice", { number }), () => answer({ ...answered, decimal }));
  const small = String(Number(`${whole}.${rest}`));
  return [
    h("p", null, t("rush.decimal.ask", { value })),
    row(choice(whole + rest, other), choice(small, own)),
  ];
}
