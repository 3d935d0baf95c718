/** What happened to any plate, person or hold. */

import { pagedList } from "../../console/event/paged-list.js";
import { moment } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { formatMoney } from "../payment.js";
import { describeChanges } from "./audit-lines.js";
import { commonColumns } from "./parts.js";

/** @param {Page} page @param {import("./live-rush.js").RushConsole} live */
export default function history(page, live) {
  const { hold, plate, person } = commonColumns(live);
  const title = t("rush.tab.history");
  /** @param {Api.HoldEvent[]} events */
  const draw = (events) =>
    table(
      title,
      [
        {
          label: t("rush.history.event"),
          cell: (event) => describe(event, live.event),
          wide: true,
        },
        { label: t("plot.time"), cell: ({ at }) => moment(live, at) },
        plate,
        person,
        hold,
      ],
      events,
    );
  page.root.append(
    h("h2", null, title),
    pagedList(live, {
      path: `${live.path}/history`,
      name: "events",
      empty: t("rush.history.none"),
      filters: [
        { name: "plate", label: t("column.plate") },
        { name: "person", label: t("rush.person.search") },
        { name: "hold_id", label: t("column.hold_id"), type: "number", min: 1 },
      ],
      draw,
    }),
  );
}

/** The server's own reasons are codes. @param {string} type @param {string} reason */
function explain(type, reason) {
  if (type === "refund.due") return t(`rush.cause.${reason}`);
  return type === "hold.extended" ? t("rush.history.outage") : t("rush.reason", { reason });
}

/** @param {Api.HoldEvent} event @param {Api.Rush} rush */
function describe(
  { type, expires_at, reference, reason, by, amount, changes },
  { time_zone: zone, currency },
) {
  const details = [
    expires_at &&
      t("rush.history.until", { time: formatTime(expires_at, zone, { year: undefined }) }),
    ...describeChanges(changes),
    reference && formatMoney(amount, currency),
    reason && explain(type, reason),
    reference && t("rush.history.reference", { reference }),
    by && t("rush.history.by", { name: by }),
  ].filter(Boolean);
  const what = h("span", { class: "rush-event" }, t(`rush.event.${type}`));
  return [what, details.length > 0 && h("small", null, details.join(" · "))];
}
