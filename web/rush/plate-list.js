/** Plates whose states change live. Each keeps its place and its size whatever happens to it. */
import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, disable } from "../ui/action.js";
import { keyedList } from "../ui/list.js";
import { showAsChoice } from "./lottery/ticket.js";
import { pricedFace } from "./plate.js";
import { whyNotOpen } from "./status.js";

/**
 * @typedef {object} Visitor
 * @property {import("./claimant.js").Claimant} claimant
 * @property {(plate: string, signal: AbortSignal) => unknown} claim
 */

/**
 * @param {import("./board.js").Board} board
 * @param {AbortSignal} signal
 * @param {Visitor} [visitor] Without it there are no buttons.
 */
export function plateList(board, signal, visitor) {
  const element = h("ul", { class: "grid optional rush-plates" });
  /** @type {Api.Plate[]} */
  let plates = [];

  /** @param {Api.Plate} plate */
  function create(plate) {
    const control = visitor
      ? button(
          null,
          (signal) => visitor.claim(plate.plate, signal),
          { class: "spark" },
          visitor.claimant.attempt,
        )
      : h("span", { class: "badge" });
    const tier = plate.tier === "premium" && h("i", null, t("rush.premium"));
    return h("li", null, pricedFace(plate, board.rush.currency), tier, control);
  }

  /** @param {HTMLElement} item @param {Api.Plate} plate */
  function update(item, plate) {
    showState(item, plate);
    showAsChoice(item, plate, board, visitor?.claimant.status);
  }

  /** @param {HTMLElement} item @param {Api.Plate} plate */
  function showState(item, plate) {
    const control = /** @type {HTMLElement} */ (item.lastChild);
    const hold = visitor?.claimant.status.hold;
    const state = hold?.plate_id === plate.id ? "mine" : board.stateOf(plate);
    const label = visitor && state === "free" ? t("rush.claim") : t(`rush.plate.${state}`);
    item.dataset.state = state;
    setText(control, label);
    if (!visitor) return;
    control.setAttribute("aria-label", `${label} ${plate.plate}`);
    if (state !== "free") disable(control, t(`rush.off.${state}`));
    else disable(control, hold ? t("error.already_has_plate") : whyNotOpen(board.rush));
  }

  /** @param {Api.Plate} plate */
  const key = ({ plate, tier, price }) => `${tier} ${price} ${board.rush.currency} ${plate}`;
  const list = keyedList(element, { key, create, update });
  const draw = () => list(plates.filter(board.isOnOffer));
  board.onChange(draw, signal);
  visitor?.claimant.onChange(draw, signal);

  /** @param {Api.Plate[]} next */
  function show(next) {
    plates = next;
    draw();
  }
  return Object.assign(element, { show });
}
