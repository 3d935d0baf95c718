/** A rush's money, added up. */

import { mayOpen } from "../../console/duties.js";
import { pageOf } from "../../console/event/frame.js";
import { liveView } from "../../console/event/updates.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { get } from "../../sdk/api.js";
import { formatMoney } from "../payment.js";

/** Each total, and the tab that lists it. */
const TABS = /** @type {const} */ ([
  ["received", "money"],
  ["sold", "money"],
  ["awaited", "holds"],
  ["wrong_amount", "deposits"],
  ["refund_due", "deposits"],
  ["refund_paid", "money"],
  ["refund_void", "money"],
]);

/** It is empty in a rush without amounts. @param {import("./live-rush.js").RushConsole} live */
export function moneyTotals(live) {
  const element = h("section", { class: "stack optional rush-money" }, "");

  /** @param {Api.MoneyTotals} totals */
  function draw(totals) {
    if (!live.event.price && !Number(totals.received.amount) && !Number(totals.awaited.amount))
      return null;
    const tiles = TABS.filter(([name], i) => i < 3 || totals[name].count).map(([name, tab]) =>
      h(
        "li",
        { class: "card stat" },
        h("b", null, formatMoney(totals[name].amount, totals.currency)),
        h(
          "a",
          { href: mayOpen(pageOf(live, tab)) && pageOf(live, tab) },
          t(`rush.money.${name}`, { count: totals[name].count }),
        ),
      ),
    );
    return h("ul", { class: "grid console-totals" }, tiles);
  }
  liveView(live, element, (signal) => get(`${live.path}/money`, { signal }), draw);
  return element;
}
