/** What operators did to a rush, in words. */

import { table } from "../../console/table.js";
import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { button } from "../../ui/action.js";
import { formatSpan } from "../span.js";
import { liveView, openOffice } from "./office.js";
import { moment } from "./parts.js";

/** @typedef {{id: number, at: string, actor: string, action: string, details: any}} Entry */

const LIMIT = 50;

/** @param {import("../../core/router.js").Page} page */
export default async function audit(page) {
  const office = await openOffice(page, "audit");
  const title = t("rush.tab.audit");
  const region = h("div", { tabindex: -1 });
  const older = button(t("rush.audit.older"), showOlder, { hidden: true });
  let pages = 1;

  /** @param {AbortSignal} signal */
  async function read(signal) {
    /** @type {Entry[]} */
    const log = [];
    for (let page = 0; page < pages && log.length === page * LIMIT; page++) {
      const query = { before: log[log.length - 1]?.id, limit: LIMIT };
      log.push(...(await get(`${office.path}/audit`, { query, signal })).entries);
    }
    return log;
  }

  /** @param {Entry[]} log */
  function draw(log) {
    const isWhole = log.length < pages * LIMIT;
    if (isWhole && document.activeElement === older) region.focus({ preventScroll: true });
    older.hidden = isWhole;
    return table(
      title,
      [
        { label: t("rush.audit.action"), cell: describe, wide: true },
        { label: t("rush.audit.actor"), cell: ({ actor }) => actor },
        { label: t("plot.time"), cell: ({ at }) => moment(office, at) },
      ],
      log,
      { cards: true },
    );
  }

  const { reload } = liveView(office, region, read, draw);
  function showOlder() {
    pages++;
    return reload();
  }
  page.root.append(h("h2", null, title), region, h("p", null, older));
}

/** An action that has no words is shown by its name. @param {Entry} entry */
function describe({ action, details }) {
  const { hold, decided, state, decision, reason, seconds } = details ?? {};
  const ids = decided ?? [hold];
  const variant = decision ?? state ?? (hold ? "one" : "many");
  const values = { ...details, holds: listed(ids), span: seconds && formatSpan(seconds) };
  const wording = { code: action, field: variant, message: action, values };
  const what = h("span", { class: "rush-event" }, errorText(wording, "rush.did"));
  const plates = Object.values(details?.hold_plates ?? {}).join(", ");
  return [
    what,
    plates && h("small", null, plates),
    reason && h("small", null, t("rush.reason", { reason })),
  ];
}

/** "#1, #2, #3 and 40 more". @param {number[]} ids */
function listed(ids) {
  const first = ids.slice(0, 8).map((id) => `#${id}`);
  const count = ids.length - first.length;
  return count ? t("rush.audit.more", { first: first.join(", "), count }) : first.join(", ");
}
