import { table } from "../../console/table.js";
import { t } from "../../core/i18n.js";
import { callout } from "../../ui/parts.js";
import { commonColumns } from "./parts.js";

/** The holds that an extension could not bring back, and why.
 * @param {import("./live-rush.js").RushConsole} live
 * @param {Api.Extended} answer */
export function notRevived(live, { not_revived: holds = [], not_revived_total: count }) {
  if (!count) return null;
  const { hold, plate, person } = commonColumns(live);
  const title = t("rush.extend.left", { count });
  /** @param {(typeof holds)[number]} row */
  const why = ({ cause }) => t(`rush.extend.cause.${cause}`);
  return [
    callout("warn", title),
    table(title, [hold, plate, person, { label: t("rush.refunds.cause"), cell: why }], holds),
  ];
}
