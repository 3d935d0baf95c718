/** Recording one deposit by hand. */

import { t } from "../../core/i18n.js";
import { get, post } from "../../sdk/api.js";
import { formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { formatMoney } from "../payment.js";
import { nameOf } from "./parts.js";

export const holdField = () =>
  field({
    name: "hold_id",
    label: t("rush.deposit.which"),
    hint: t("rush.deposit.hold"),
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });

/** It starts empty, so that the clerk types what came. @param {Api.HoldRecord} hold */
const amountField = ({ amount, currency }) =>
  amount &&
  field({
    name: "amount",
    label: t("rush.deposit.amount"),
    hint: t("rush.deposit.due", { amount: formatMoney(amount, currency) }),
    required: true,
    inputmode: "decimal",
    autocomplete: "off",
  });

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
 * @param {{path: string, signal: AbortSignal}} rush
 * @param {number | string} id
 * @returns {Promise<Api.HoldRecord>}
 */
export async function payableHold({ path, signal }, id) {
  const hold = await get(`${path}/holds/${id}`, { signal });
  if (hold.state === "review") throw { code: "under_review" };
  return hold;
}

/** The hold with a number in this rush, or with a payment code in any.
 * @param {import("./live-rush.js").RushConsole} live @param {string} typed */
export async function findHold({ path, signal }, typed) {
  const text = typed.normalize("NFKC").replace(/[\s#]/g, "");
  if (/^[1-9]\d{0,13}$/.test(text))
    return { path, hold: await payableHold({ path, signal }, text) };
  const code = text.replace(/[^a-z\d]/gi, "");
  if (code.length < 6) throw { code: "unknown_hold", field: "hold_id" };
  const { rush_id, hold_id } = await get(`/payment-codes/${code}`, { signal });
  const rush = { path: `/rushes/${rush_id}`, signal };
  return { path: rush.path, hold: await payableHold(rush, hold_id) };
}

/** What a deposit would do, in words. @param {Api.HoldRecord} hold */
export function prospect({ state }) {
  if (state === "held") return t("rush.deposit.text");
  if (state === "rejected" || state === "cancelled") return t("rush.deposit.refusedText");
  return state === "sold" ? t("rush.deposit.soldText") : t("rush.deposit.lateText");
}

/**
 * Resolves with the outcome, in words.
 * @param {{path: string}} rush
 * @param {Api.HoldRecord} hold
 * @param {Api.Payment} payment
 * @param {AbortSignal} signal
 * @returns {Promise<{text: string, tone: "good" | "bad"}>}
 */
export async function recordDeposit({ path }, hold, payment, signal) {
  const { outcome, repeated, sale_cancelled, values } = await post(
    `${path}/holds/${hold.hold_id}/deposit`,
    payment,
    { signal },
  ).catch((error) => {
    // Unlike other refusals, this one has recorded the deposit.
    if (error.code === "wrong_amount" && error.values.deposit_id) return error;
    throw error;
  });
  if (values) {
    const [amount, due] = [values.amount, values.due].map((sum) => formatMoney(sum, hold.currency));
    return {
      text: t("rush.outcome.wrong_amount", { amount, due, plate: hold.plate }),
      tone: "bad",
    };
  }
  if (sale_cancelled) return { text: t("rush.outcome.saleCancelled"), tone: "bad" };
  const first = t(`rush.outcome.${outcome}`, { plate: hold.plate, name: nameOf(hold) });
  const text = repeated ? t("rush.outcome.repeated", { outcome: first }) : first;
  return { text, tone: outcome === "refund_due" ? "bad" : "good" };
}

/**
 * One wrong digit would sell a stranger's plate, so the clerk sees whose it is first.
 * @param {{path: string}} rush @param {Api.HoldRecord} hold
 * @param {(text: string, tone: "good" | "bad") => unknown} show Is given the outcome.
 * @param {string} [reference] Unless it has been typed, it is asked for.
 */
export function askToRecord(rush, hold, show, reference) {
  const facts = { state: t(`rush.state.${hold.state}`), prospect: prospect(hold) };
  return formDialog(
    {
      title: t("rush.deposit.ask", { plate: hold.plate, name: nameOf(hold) }),
      text: reference ? t("rush.deposit.check", { ...facts, reference }) : facts.prospect,
      submit: t("rush.deposit.record"),
      async onSubmit(typed, signal) {
        const payment = { reference: reference ?? typed.reference, amount: typed.amount };
        const { text, tone } = await recordDeposit(rush, hold, payment, signal);
        show(text, tone);
      },
    },
    !reference && referenceField(),
    amountField(hold),
  );
}
