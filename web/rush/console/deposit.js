/** Recording one deposit by hand. */

import { t } from "../../core/i18n.js";
import { get, post } from "../../sdk/api.js";
import { field } from "../../ui/form.js";
import { nameOf } from "./parts.js";

export const referenceField = () =>
  field({
    name: "reference",
    label: t("column.reference"),
    hint: t("rush.deposit.reference"),
    required: true,
    maxlength: 200,
    autocomplete: "off",
  });

/**
 * A hold as it now stands, if it can be paid for. A list that holds still may be out of date.
 * @param {import("./live-rush.js").RushConsole} live
 * @param {number | string} id
 * @returns {Promise<import("./parts.js").HoldRecord>}
 */
export async function payableHold({ path, signal }, id) {
  const hold = await get(`${path}/holds/${id}`, { signal });
  if (hold.state === "review") throw { code: "under_review" };
  return hold;
}

/** What a deposit would do, in words. @param {import("./parts.js").HoldRecord} hold */
export function prospect({ state }) {
  if (state === "held") return t("rush.deposit.text");
  if (state === "rejected" || state === "cancelled") return t("rush.deposit.refusedText");
  return state === "sold" ? t("rush.deposit.soldText") : t("rush.deposit.lateText");
}

/**
 * Resolves with the outcome, in words.
 * @param {import("./live-rush.js").RushConsole} live
 * @param {import("./parts.js").HoldRecord} hold
 * @param {string} reference
 * @param {AbortSignal} signal
 * @returns {Promise<{text: string, tone: "good" | "bad"}>}
 */
export async function recordDeposit({ path }, hold, reference, signal) {
  const { outcome, repeated, sale_cancelled } = await post(
    `${path}/holds/${hold.hold_id}/deposit`,
    { reference },
    { signal },
  );
  if (sale_cancelled) return { text: t("rush.outcome.saleCancelled"), tone: "bad" };
  const first = t(`rush.outcome.${outcome}`, { plate: hold.plate, name: nameOf(hold) });
  const text = repeated ? t("rush.outcome.repeated", { outcome: first }) : first;
  return { text, tone: outcome === "refund_due" ? "bad" : "good" };
}
