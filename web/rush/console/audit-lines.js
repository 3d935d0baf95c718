/** The audit log's entries as sentences. */
import { h } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { formatDuration } from "../../core/time.js";

/** An action that has no words is shown by its name.
 * @param {import("../../console/event/kind.js").AuditEntry} entry */
export function describe({ action, details }) {
  const { hold, decided, state, decision, reason, seconds } = details ?? {};
  const ids = decided ?? [hold];
  const variant = decision ?? state ?? (hold ? "one" : "many");
  const values = { ...details, holds: listed(ids), duration: seconds && formatDuration(seconds) };
  const wording = { code: action, field: variant, message: action, values };
  const plates = Object.values(details?.hold_plates ?? {}).join(", ");
  return [
    errorText(wording, "rush.audit"),
    ...describeChanges(details?.changes).map((change) => h("small", null, change)),
    plates && h("small", null, plates),
    reason && h("small", null, t("rush.reason", { reason })),
  ];
}

/** What a correction did to a plate. @param {Record<string, {from: string, to: string}>} [changes] */
export const describeChanges = (changes = {}) =>
  Object.entries(changes).map(([name, change]) => {
    const [from, to] = [change.from, change.to].map((value) =>
      name === "tier" ? t(`rush.${value}`) : value || "—",
    );
    return t("rush.history.change", { field: t(`column.${name}`), from, to });
  });

/** "#1, #2, #3 and 40 more". @param {number[]} ids */
function listed(ids) {
  const first = ids.slice(0, 8).map((id) => `#${id}`);
  const count = ids.length - first.length;
  return count ? t("rush.audit.more", { first: first.join(", "), count }) : first.join(", ");
}
