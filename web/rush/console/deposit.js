/** Recording one deposit by hand. */
import { post } from "../../core/api.js";
import { t } from "../../core/i18n.js";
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

/** What a deposit would do, in words. @param {import("./parts.js").HoldRecord} hold */
export function prospect({ state }) {
  if (state === "held") return t("rush.deposit.text");
  if (state === "review") return t("error.under_review");
  return state === "sold" ? t("rush.deposit.soldText") : t("rush.deposit.lateText");
}

/**
 * Resolves with the outcome, in words.
 * @param {import("./office.js").Office} office
 * @param {import("./parts.js").HoldRecord} hold
 * @param {string} reference
 * @returns {Promise<{text: string, tone: "good" | "bad"}>}
 */
export async function recordDeposit({ path }, hold, reference) {
  const { outcome } = await post(`${path}/holds/${hold.hold_id}/deposit`, { reference });
  const text = t(`rush.outcome.${outcome}`, { plate: hold.plate, name: nameOf(hold) });
  return { text, tone: outcome === "refund_due" ? "bad" : "good" };
}
