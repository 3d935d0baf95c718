/** What a clerk can do to a deposit that is recorded. */

import { t } from "../../core/i18n.js";
import { del, get, patch, post } from "../../sdk/api.js";
import { confirmDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";
import { formatMoney } from "../payment.js";
import { findHold, holdField, prospect, recordDeposit } from "./deposit.js";
import { askButton, askWithReason, nameOf } from "./parts.js";

/** @import { RushConsole } from "./live-rush.js" */

/**
 * @typedef {Pick<Api.DepositRecord, "hold_id" | "plate" | "reference" | "person" | "name">} Named
 * @typedef {Named & Pick<Api.DepositRecord, "id" | "amount">} Listed
 */

/** @param {RushConsole} live @param {Named & {amount?: string | null, due?: string | null}} deposit */
const about = ({ event }, deposit) => ({
  reference: deposit.reference,
  plate: deposit.plate,
  name: nameOf(deposit),
  amount: formatMoney(deposit.amount, event.currency),
  due: formatMoney(deposit.due, event.currency),
});

/** @param {RushConsole} live @param {Named} deposit @param {string} reason @param {AbortSignal} signal */
const takeBack = ({ path }, { hold_id, reference }, reason, signal) =>
  del(`${path}/holds/${hold_id}/deposit`, { query: { reference, reason }, signal });

/** @param {RushConsole} live @param {Named} deposit */
const askToTakeBack = (live, deposit) =>
  askWithReason({
    title: t("rush.takeBack.ask", about(live, deposit)),
    text: t("rush.takeBack.text"),
    submit: t("rush.takeBack.submit"),
    danger: true,
    onSubmit: ({ reason }, signal) => takeBack(live, deposit, reason, signal),
  });

/** The other hold is found and shown first, so that nothing is taken back in vain.
 * @param {RushConsole} live @param {Named} deposit */
async function askToMove(live, deposit) {
  /** @type {Awaited<ReturnType<typeof findHold>> | undefined} */
  let target;
  const values = await askWithReason(
    {
      title: t("rush.move.ask", about(live, deposit)),
      text: t("rush.takeBack.text"),
      submit: t("rush.deposit.find"),
      async onSubmit({ hold_id }) {
        target = await findHold(live, hold_id);
        if (target.path === live.path && target.hold.hold_id === deposit.hold_id)
          throw { code: "same_hold", field: "hold_id" };
      },
    },
    holdField(),
  );
  if (!values || !target) return false;
  const { hold } = target;
  const query = { hold_id: deposit.hold_id };
  /** @type {{deposits: Api.DepositRecord[]}} */
  const { deposits } = await get(`${live.path}/deposits`, { query, signal: live.signal });
  const stored = deposits.find(({ reference }) => reference === deposit.reference);
  if (!stored) throw { code: "unknown_deposit" };
  const amount = stored.amount_given ? stored.amount : null;
  const payment = { reference: stored.reference, amount, currency: live.event.currency };
  const isForeign = amount && hold.currency && payment.currency !== hold.currency;
  if (isForeign && payment.currency)
    throw { code: "wrong_currency", values: { value: amount, currency: hold.currency } };
  const there = target;
  const isWrong = amount && hold.amount && amount !== hold.amount;
  const [paid, due] = [amount, hold.amount].map((sum) => formatMoney(sum, hold.currency));
  let isTakenBack = false;
  return confirmDialog({
    title: t("rush.deposit.ask", { plate: hold.plate, name: nameOf(hold) }),
    text: isWrong ? t("rush.move.wrong", { amount: paid, due }) : prospect(hold),
    submit: t("rush.move.submit"),
    async onSubmit(_, signal) {
      if (!isTakenBack) await takeBack(live, deposit, values.reason, signal);
      isTakenBack = true;
      const { text, tone } = await recordDeposit(there, hold, payment, signal);
      toast(text, tone);
    },
  });
}

/** @param {"accept" | "refund"} decision */
const askToDecide =
  (decision) =>
  /** @param {RushConsole} live @param {Api.DepositRecord} deposit */
  (live, deposit) =>
    askWithReason({
      title: t(`rush.decide.${decision}.ask`, about(live, deposit)),
      text: t(`rush.decide.${decision}.text`),
      submit: t(`rush.decide.${decision}.submit`),
      async onSubmit(body, signal) {
        const url = `${live.path}/deposits/${deposit.id}/${decision}`;
        const outcome = (await post(url, body, { signal })).status;
        const isAsAsked = outcome === "sold" || decision === "refund";
        toast(t(`rush.outcome.${outcome}`, about(live, deposit)), isAsAsked ? "good" : "bad");
      },
    });

/** @param {"paid" | "void" | "due"} status */
const askToMark =
  (status) =>
  /** @param {RushConsole} live @param {Listed} deposit */
  (live, deposit) =>
    askWithReason({
      title: t(`rush.mark.${status}.ask`, about(live, deposit)),
      text: t(`rush.mark.${status}.text`),
      submit: t(`rush.mark.${status}.submit`),
      onSubmit: ({ reason }, signal) =>
        patch(`${live.path}/refunds/${deposit.id}`, { status, reason }, { signal }),
    });

/** @type {Record<string, (live: RushConsole, deposit: any) => Promise<unknown>>} */
const QUESTIONS = {
  accept: askToDecide("accept"),
  refund: askToDecide("refund"),
  paid: askToMark("paid"),
  void: askToMark("void"),
  due: askToMark("due"),
  move: askToMove,
  takeBack: askToTakeBack,
};

const OFFERED = {
  sold: ["move", "takeBack"],
  wrong_amount: ["accept", "refund", "move", "takeBack"],
  refund_due: ["paid", "void", "move", "takeBack"],
  refund_paid: ["due"],
  refund_void: ["due"],
};

/**
 * @param {RushConsole} live
 * @param {Named | Listed} deposit One that is not sold must be Listed.
 * @param {Api.DepositRecord["status"]} status
 * @param {() => unknown} onDone
 */
export const depositButtons = (live, deposit, status, onDone) =>
  OFFERED[status].map((name) =>
    askButton(
      t(`rush.act.${name}`),
      deposit.reference,
      () => QUESTIONS[name](live, deposit),
      onDone,
    ),
  );
