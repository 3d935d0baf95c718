/** The visitor's own plate, and what became of the last one. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { formatTime } from "../core/time.js";
import { button } from "../ui/action.js";
import { countdown } from "../ui/countdown.js";
import { confirmDialog } from "../ui/dialog.js";
import { withLinks } from "../ui/inline-text.js";
import { callout, row } from "../ui/parts.js";
import { copyRow, howToPay } from "./payment.js";
import { plateFace } from "./plate.js";

/**
 * @param {Api.Hold} hold
 * @param {Api.Rush} rush
 * @param {import("./claimant.js").Claimant} claimant
 * @param {AbortSignal} signal
 */
export function holdCard(hold, rush, claimant, signal) {
  const { state, plate, expires_at } = hold;
  const isHeld = state === "held";
  const isToPay = isHeld && rush.confirm === "deposit";
  const instructions = isToPay && rush.payment_instructions;
  /** @param {"confirm" | "release"} act */
  const ask = (act) =>
    confirmDialog({
      title: t(`rush.${act}.ask`, { plate }),
      text: t(`rush.${act}.text`),
      submit: t(`rush.${act}`),
      danger: act === "release",
      onSubmit: (_, signal) => claimant[act](hold, signal),
    });

  return [
    h("h2", null, t(`rush.hold.${state}`)),
    plateFace(hold),
    expires_at &&
      h(
        "p",
        { class: "stat" },
        h("b", null, countdown(expires_at, signal)),
        t("rush.left", { time: formatTime(expires_at, rush.time_zone, { year: undefined }) }),
      ),
    h("p", null, t(`rush.next.${isHeld ? rush.confirm : state}`)),
    ...(isToPay ? howToPay(hold, rush) : []),
    copyRow(isToPay && !hold.amount ? t("rush.payUnder") : t("rush.number"), String(hold.hold_id)),
    instructions
      ? h("p", { class: "callout info rush-pay", dir: "auto" }, withLinks(instructions))
      : null,
    claimant.status.elsewhere && elsewhereNote(),
    state !== "sold" &&
      !claimant.status.elsewhere &&
      row(
        isHeld &&
          rush.confirm === "holder" &&
          button(t("rush.confirm"), () => ask("confirm"), { class: "primary" }),
        button(t("rush.release"), () => ask("release"), { class: "danger" }),
      ),
  ];
}

export const elsewhereNote = () => callout("info", t("rush.elsewhere"));

/** @param {Api.Hold} hold */
export const endedNote = ({ state, plate, reason, plate_withdrawn }) =>
  callout(
    state === "released" ? "info" : "warn",
    t(`rush.ended.${plate_withdrawn && state === "cancelled" ? "withdrawn" : state}`, { plate }),
    reason && [" ", h("strong", null, t("rush.reason", { reason }))],
  );
