/** What became of the visitor's money, and what has happened to them in a rush. */
import { fill, h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { time } from "../../core/time.js";
import { get } from "../../sdk/api.js";
import { callout, muted } from "../../ui/parts.js";
import { view } from "../../ui/view.js";
import { formatMoney } from "../payment.js";

/**
 * The history is read only while it is open.
 * @param {{notes: HTMLElement, history: HTMLDetailsElement}} places
 * @param {import("../board.js").Board} board
 * @param {import("../claimant.js").Claimant} claimant
 * @param {AbortSignal} signal
 */
export function show({ notes, history }, { path, rush }, claimant, signal) {
  const region = history.appendChild(h("div", { class: "rush-own-history" }));
  /** @type {Resource | undefined} */
  let lines;
  let seen = "";

  /** @param {{events: Api.OwnEvent[]}} answer */
  function draw({ events }) {
    const items = events.map((event) => line(event, rush));
    return items.length ? h("ol", { class: "stack tight" }, items) : muted(t("rush.own.none"));
  }

  function update() {
    const { hold, ended, deposits = [], eligible, name, position } = claimant.status;
    redraw(notes, deposits, () => deposits.map((paid) => note(paid, rush)));
    const facts = JSON.stringify([hold, ended, deposits, eligible, name, Boolean(position)]);
    if (facts === seen) return;
    // The next person on a shared phone must not see the last one's lines.
    fill(region);
    if (!history.open || !eligible) return;
    seen = facts;
    if (lines) lines.reload();
    else lines = view(region, (signal) => get(`${path}/me/history`, { signal }), draw, signal);
  }
  history.addEventListener("toggle", () => {
    seen = "";
    update();
  });
  claimant.onChange(update);
}

/** @param {Api.OwnDeposit} deposit @param {Api.Rush} rush */
const note = ({ amount, due, plate, status }, { currency }) =>
  callout(
    status === "wrong_amount" ? "warn" : "info",
    amount
      ? t("rush.paid.amount", { plate, amount: formatMoney(amount, currency) })
      : t("rush.paid", { plate }),
    " ",
    h("strong", null, t(`rush.paid.${status}`, { due: formatMoney(due, currency) })),
  );

/** @param {Api.OwnEvent} event @param {Api.Rush} rush */
const line = ({ type, at, plate = "", amount, reason }, { currency, time_zone }) =>
  h(
    "li",
    null,
    t(`rush.own.${type}`, { plate }),
    h(
      "small",
      null,
      time(at, time_zone, { year: undefined }),
      amount && ` · ${formatMoney(amount, currency)}`,
    ),
    reason && h("small", null, t("rush.reason", { reason })),
  );
