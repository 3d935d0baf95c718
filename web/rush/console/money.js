/** Every deposit, what became of it, and the totals. */

import { pagedList } from "../../console/event/paged-list.js";
import { moment, titleRow } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { badge } from "../../ui/parts.js";
import { depositButtons } from "./deposit-actions.js";
import { moneyTotals } from "./money-totals.js";
import { actionsColumn, choiceFilter, commonColumns, downloads } from "./parts.js";

const TONES = {
  sold: "good",
  wrong_amount: "warn",
  refund_due: "bad",
  refund_paid: "",
  refund_void: "",
};

/** @param {Page} page @param {import("./live-rush.js").RushConsole} live */
export default function money(page, live) {
  const { plate, person, reference, amount } = commonColumns(live);
  const title = t("rush.export.deposits");
  /** @param {Api.DepositRecord} deposit */
  const status = ({ status, at }) => [
    badge(TONES[status], t(`rush.status.${status}`)),
    h("small", null, moment(live, at)),
  ];

  /** @type {import("../../console/table.js").Columns<Api.DepositRecord>} */
  const columns = [
    reference,
    amount,
    hasDuty("read", live.path) && person,
    plate,
    { label: t("column.status"), cell: status },
    hasDuty("deposits", live.path) &&
      actionsColumn((row) => depositButtons(live, row, row.status, list.reload)),
  ];

  const list = pagedList(live, {
    path: `${live.path}/deposits`,
    name: "deposits",
    empty: t("rush.money.none"),
    filters: [
      choiceFilter("status", t("column.status"), Object.keys(TONES), "status."),
      { name: "hold_id", label: t("column.hold_id"), type: "number", min: 1 },
    ],
    draw: (deposits) => table(title, columns, deposits),
  });
  page.root.append(moneyTotals(live), titleRow(title, downloads(live, "deposits")), list);
}
