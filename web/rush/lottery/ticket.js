/** The visitor's ticket: its card, and the buttons that choose plates for it. */
import { h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { action, button, disable } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { hint, muted } from "../../ui/parts.js";
import { elsewhereNote } from "../hold-card.js";
import { notedCommitment } from "./noted.js";
import { phaseOf, takesTickets, whyNoTickets } from "./phase.js";

/** @import { Board } from "../board.js" */
/** @import { Claimant, Status } from "../claimant.js" */

const MOST_CHOICES = 10;

/** @param {Status} status */
const choicesOf = ({ lottery }) => lottery?.choices ?? [];

/** @param {Api.LotteryPlate} plate @param {Board} board @param {Status} [status] */
function othersWanting(plate, board, status) {
  const isOwn = status && choicesOf(status).some(({ id }) => id === plate.id);
  const count = board.wantedOf(plate) - Number(Boolean(isOwn));
  return count > 0 ? t("rush.ticket.wanted", { count }) : t("rush.ticket.unwanted");
}

/**
 * Makes an item of the list of plates show its demand, and offer it as a choice, while tickets are taken.
 * @param {HTMLElement} item
 * @param {Api.LotteryPlate} plate
 * @param {Board} board
 * @param {Status} [status] Without it, the item has no button.
 */
export function showAsChoice(item, plate, board, status) {
  const { rush } = board;
  const control = /** @type {HTMLElement} */ (item.lastChild);
  let demand = item.querySelector(".rush-wanted");
  if (!takesTickets(rush)) return demand?.remove();
  demand ??= item.insertBefore(h("small", { class: "rush-wanted" }), control);
  setText(demand, othersWanting(plate, board, status));
  if (!status) return;
  const choices = choicesOf(status);
  const rank = choices.findIndex(({ id }) => id === plate.id) + 1;
  const label = rank ? t("rush.ticket.rank", { rank }) : t("rush.ticket.choose");
  if (rank) item.dataset.state = "mine";
  setText(control, label);
  control.setAttribute("aria-label", `${label} ${plate.plate}`);
  const isFull = choices.length === MOST_CHOICES && t("rush.ticket.full");
  disable(control, rank ? t("rush.ticket.chosen") : whyNoTickets(rush) || isFull);
}

/** All that `ticketCard` and `drawNote` depend on. @param {Board} board @param {Status} status */
export function ticketFacts({ rush }, { ticket, place, lottery }) {
  if (rush.start !== "lottery") return "";
  const own = lottery && [lottery.status, lottery.only_choices, lottery.elsewhere];
  const choices = lottery?.choices.map(({ id }) => id);
  return [phaseOf(rush), ticket, place, own, choices, place && rush.lottery?.tickets].join();
}

/**
 * The card's content until the lottery is dealt.
 * @param {Board} board @param {Claimant} claimant @param {AbortSignal} shown
 */
export function ticketCard(board, claimant, shown) {
  const { rush } = board;
  const { ticket, place, lottery } = claimant.status;
  const phase = phaseOf(rush);
  const title = ticket && h("h2", null, t("rush.ticket.yours", { ticket: String(ticket) }));
  notedCommitment(rush, Boolean(ticket));
  if (!takesTickets(rush) || place) {
    return [
      title || h("h2", null, t(`rush.draw.phase.${phase}`)),
      muted(ticket ? t(`rush.draw.advice.${phase}`) : t("rush.ticket.none")),
    ];
  }
  if (!ticket || !lottery) {
    /** @param {AbortSignal} signal */
    const run = (signal) => claimant.changeTicket((choices) => choices, signal);
    const take = button(t("rush.ticket.take"), run, { class: "primary" });
    disable(take, whyNoTickets(rush));
    const advice = lottery
      ? t("rush.ticket.withdrawn", { ticket: String(lottery.ticket) })
      : t("rush.ticket.advice");
    return [h("h2", null, t("rush.ticket.invite")), muted(advice), take];
  }
  if (lottery.elsewhere) return [title, elsewhereNote()];
  const count = lottery.choices.length;
  const withdraw = () =>
    confirmDialog({
      title: t("rush.ticket.withdraw.ask"),
      text: t("rush.ticket.withdraw.text"),
      submit: t("rush.ticket.withdraw"),
      danger: true,
      onSubmit: (_, signal) => claimant.withdrawTicket(signal),
    });
  const items = lottery.choices.map((plate, i) => choiceItem(plate, i, board, claimant, shown));
  return [
    title,
    hint(count ? t("rush.ticket.ranked") : t("rush.ticket.unranked")),
    count > 0 && h("ol", { class: "stack tight rush-choices" }, items),
    count > 0 && onlyChoices(claimant),
    button(t("rush.ticket.withdraw"), withdraw, { class: "danger small" }),
  ];
}

/**
 * @param {Api.LotteryPlate} choice @param {number} index
 * @param {Board} board @param {Claimant} claimant @param {AbortSignal} shown
 */
function choiceItem(choice, index, board, claimant, shown) {
  const { plate } = choice;
  const demand = h("small", { class: "rush-wanted" });
  board.onChange(() => setText(demand, othersWanting(choice, board, claimant.status)), shown);
  /** @param {string} sign @param {string} label @param {(choices: string[]) => string[]} edit */
  const control = (sign, label, edit) =>
    button(sign, (signal) => claimant.changeTicket(edit, signal), {
      class: "quiet",
      "aria-label": label,
    });
  /** @param {string[]} choices */
  const without = (choices) => choices.filter((other) => other !== plate);
  /** @param {string[]} choices */
  function raised(choices) {
    const others = without(choices);
    others.splice(Math.max(choices.indexOf(plate) - 1, 0), 0, plate);
    return others;
  }
  return h(
    "li",
    null,
    h("p", null, h("b", { translate: "no" }, plate), demand),
    index > 0 && control("↑", t("rush.ticket.raise", { plate }), raised),
    control("✕", t("rush.ticket.remove", { plate }), without),
  );
}

/** The box is ticked by the answer, not by the press. @param {Claimant} claimant */
function onlyChoices(claimant) {
  const checked = Boolean(claimant.status.lottery?.only_choices);
  const box = action(h("input", { type: "checkbox", checked }), (signal) =>
    claimant.changeTicket((choices) => choices, signal, !checked),
  );
  return h("label", { class: "rush-only" }, box, t("rush.ticket.only"));
}

/** The ticket's place, and the way to check the draw. @param {Board} board @param {Status} status */
export function drawNote({ rush, path }, { ticket, place, lottery }) {
  if (rush.start !== "lottery" || rush.state === "draft") return null;
  const href = `${path}/lottery${ticket ? `?ticket=${ticket}` : ""}`;
  const values = { ticket: String(ticket), place: place ?? 0, count: rush.lottery?.tickets ?? 0 };
  const isSelfEvident = lottery?.status === "dealt" || lottery?.status === "waiting";
  return h(
    "p",
    { class: place ? "callout info" : "small" },
    place ? [t("rush.draw.place", values), " "] : null,
    place && !isSelfEvident ? [t(`rush.draw.status.${lottery?.status}`), " "] : null,
    h("a", { href }, place ? t("rush.draw.check") : t("rush.draw.how")),
  );
}
