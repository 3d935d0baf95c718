/** Tells a loser at once, and offers plates that are still free. */

import { fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { get } from "../sdk/api.js";
import { button, cancel, disable } from "../ui/action.js";
import { openDialog } from "../ui/dialog.js";
import { row, stack } from "../ui/parts.js";
import { view } from "../ui/view.js";
import { plateList } from "./plate-list.js";
import { whyNotOpen } from "./status.js";

const OFFERED = 4;
// A crowd of losers may all be looking.
const PACE = { restMs: 2_000 };

/**
 * Resolves when the visitor has something, or has closed the offer.
 * @param {string} lost
 * @param {import("./board.js").Board} board
 * @param {import("./claimant.js").Claimant} claimant
 */
export function offerOthers(lost, board, claimant) {
  const shown = new AbortController();
  const { signal } = shown;
  const { rush } = board;
  const { status } = claimant;
  const isServed = () => Boolean(status.hold || status.position);
  const advice = h("p", { class: "muted", role: "status" }, t("rush.lost.looking"));
  const list = plateList(board, signal, { claimant, claim });
  const found = stack(advice, list);
  const region = h("div", null, found);
  const deal = button(null, claimant.draw, { class: "primary" }, claimant.attempt);
  const close = button(t("ui.close"), () => dialog.close(), { autofocus: true });
  const body = [region, row(deal, close)];
  const dialog = openDialog(t("rush.lost", { plate: lost }), body);
  dialog.classList.add("rush-offers");
  /** @type {Api.Plate[] | undefined} */
  let offered;

  /** @param {{plates: Api.Plate[]}} answer */
  function draw({ plates }) {
    offered = plates;
    list.show(plates);
    setText(advice, plates.length ? t("rush.lost.advice") : t("rush.lost.none"));
    return found;
  }

  const query = { state: "free", spread: true, per_page: OFFERED };
  /** @param {AbortSignal} signal */
  const read = (signal) => get(`${board.path}/plates`, { query, signal });
  const offers = view(region, read, draw, signal, PACE);

  /** @param {string} plate @param {AbortSignal} press */
  async function claim(plate, press) {
    try {
      await claimant.claim(plate, press);
    } catch (error) {
      if (Object(error).code !== "plate_taken" || !dialog.open) throw error;
      fill(/** @type {Element} */ (dialog.firstChild), t("rush.lost", { plate }));
      close.focus();
      await offers.reload();
    }
  }

  board.onChange(() => {
    setText(deal, rush.counts.free ? t("rush.deal") : t("rush.join"));
    disable(deal, whyNotOpen(rush));
    // Offers stay in their places for as long as one of them is good.
    const areSpent = offered?.every((plate) => board.stateOf(plate) !== "free");
    if (areSpent && (offered?.length || rush.counts.free)) offers.refresh();
  }, signal);
  claimant.onChange(() => isServed() && dialog.close(), signal);

  return new Promise((resolve) => dialog.addEventListener("close", resolve)).then(() => {
    shown.abort();
    if (isServed()) return;
    for (const pressed of dialog.querySelectorAll("button[aria-busy=true]")) cancel(pressed);
  });
}
