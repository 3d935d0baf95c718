/** Tells a loser at once, and offers plates that are still free. */
import { get } from "../core/api.js";
import { fill, h, setText } from "../core/dom.js";
import { isCancelled } from "../core/errors.js";
import { errorText, t } from "../core/i18n.js";
import { button } from "../ui/action.js";
import { openDialog } from "../ui/dialog.js";
import { plateList } from "./plate-list.js";

const OFFERED = 4;
// The second half of a double tap must not take a plate that nobody chose.
const DOUBLE_TAP_MS = 400;

/**
 * Resolves when the visitor has something, or has closed the offer.
 * @param {string} lost
 * @param {import("./board.js").Board} board
 * @param {import("./claimant.js").Claimant} claimant
 */
export function offerOthers(lost, board, claimant) {
  const shown = new AbortController();
  const { signal } = shown;
  const advice = h("p", { class: "muted", role: "status" }, t("rush.lost.looking"));
  const list = plateList(board, signal, { claimant, grab });
  const deal = button(null, claimant.draw, { class: "primary" });
  const close = button(t("ui.close"), () => dialog.close(), { autofocus: true });
  const body = [advice, list, h("div", { class: "row" }, deal, close)];
  const dialog = openDialog(t("rush.lost", { plate: lost }), body);
  dialog.classList.add("rush-offers", "early");
  setTimeout(() => dialog.classList.remove("early"), DOUBLE_TAP_MS);

  async function look() {
    const query = { state: "free", spread: true, per_page: OFFERED };
    try {
      const { plates } = await get(`${board.path}/plates`, { query, signal });
      list.show(plates);
      setText(advice, plates.length ? t("rush.lost.advice") : t("rush.lost.none"));
    } catch (error) {
      if (!isCancelled(error)) setText(advice, errorText(error));
    }
  }

  /** @param {string} plate */
  async function grab(plate) {
    try {
      await claimant.claim(plate);
    } catch (error) {
      if (Object(error).code !== "plate_taken") throw error;
      fill(/** @type {Element} */ (dialog.firstChild), t("rush.lost", { plate }));
      close.focus();
      await look();
    }
  }

  const { rush } = board;
  const { standing } = claimant;
  board.onChange(() => setText(deal, rush.counts.free ? t("rush.deal") : t("rush.join")), signal);
  claimant.onChange(() => (standing.hold || standing.position) && dialog.close(), signal);
  look();
  return new Promise((resolve) => dialog.addEventListener("close", resolve)).then(() =>
    shown.abort(),
  );
}
