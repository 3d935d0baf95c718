/** The waiting list, from its head. */

import { pagedList } from "../../console/event/paged-list.js";
import { moment } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { formatNumber, t } from "../../core/i18n.js";
import { del } from "../../sdk/api.js";
import { actionsColumn, askButton, askWithReason, commonColumns, nameOf } from "./parts.js";

/** @param {Page} page @param {import("./live-rush.js").RushConsole} live */
export default function line(page, live) {
  const title = t("rush.tab.line");

  /** @param {Api.Waiter} waiter */
  const ask = (waiter) =>
    askWithReason({
      title: t("rush.line.remove.ask", { name: nameOf(waiter) }),
      text: t("rush.line.remove.text"),
      label: t("rush.reason.person"),
      submit: t("rush.line.remove.submit"),
      danger: true,
      onSubmit: (query, signal) => del(`${live.path}/line/${waiter.wait_id}`, { query, signal }),
    });

  /** @param {Api.Waiter} waiter @returns {HTMLElement} */
  const remove = (waiter) =>
    askButton(t("rush.line.remove"), nameOf(waiter), () => ask(waiter), list.reload);

  /** @param {Api.Waiter[]} waiters */
  const draw = (waiters) =>
    table(
      title,
      [
        { label: t("rush.line.place"), cell: ({ position }) => formatNumber(position) },
        commonColumns(live).person,
        {
          label: t("rush.line.until"),
          cell: ({ ends_at }) =>
            live.event.start === "lottery" ? t("rush.line.untilClose") : moment(live, ends_at),
        },
        hasDuty("run", live.path) && actionsColumn(remove),
      ],
      waiters,
    );
  const list = pagedList(live, {
    path: `${live.path}/line`,
    name: "waiters",
    empty: t("rush.line.none"),
    filters: [{ name: "person", label: t("rush.person.search") }],
    draw,
  });
  page.root.append(h("h2", null, title), list);
}
