/** Deposits of the wrong amount, oldest first, for a clerk to accept or refund. */

import { liveView } from "../../console/event/updates.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { get } from "../../sdk/api.js";
import { muted } from "../../ui/parts.js";
import { formatMoney } from "../payment.js";
import { depositButtons } from "./deposit-actions.js";
import { actionsColumn, commonColumns } from "./parts.js";

/**
 * It is empty while there are none.
 * @param {import("./live-rush.js").RushConsole} live
 * @param {() => unknown} onDecided A decision may make a refund due.
 */
export function wrongAmounts(live, onDecided) {
  const element = h("section", { class: "stack optional" }, "");
  const { plate, person, reference, amount } = commonColumns(live);
  const due = {
    label: t("rush.wrong.due"),
    numeric: true,
    cell: (/** @type {Api.DepositRecord} */ row) => formatMoney(row.due, live.event.currency),
  };
  /** @param {Api.DepositRecord} row @returns {HTMLElement[]} */
  const buttons = (row) =>
    depositButtons(live, row, "wrong_amount", () => Promise.all([reload(), onDecided()]));
  /** @param {{deposits: Api.DepositRecord[], total: number}} answer */
  const draw = ({ deposits, total }) =>
    total > 0 && [
      h("h2", null, t("rush.wrong")),
      muted(t("rush.wrong.advice", { count: total })),
      table(
        t("rush.wrong"),
        [reference, amount, due, person, plate, actionsColumn(buttons)],
        deposits,
      ),
    ];
  const query = { status: "wrong_amount", per_page: 20 };
  /** @param {AbortSignal} signal */
  const read = (signal) => get(`${live.path}/deposits`, { query, signal });
  const { reload } = liveView(live, element, read, draw);
  return element;
}
