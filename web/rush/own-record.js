/** The places for the visitor's own money and history. Their code is fetched once there is something to show. */

import { loadExtra } from "../core/areas.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { resource } from "../core/resource.js";
import { withoutLayoutShift } from "./layout-shift.js";

/**
 * @param {import("./board.js").Board} board
 * @param {import("./claimant.js").Claimant} claimant
 * @param {AbortSignal} signal
 */
export function ownRecord(board, claimant, signal) {
  const notes = h("div", { class: "stack", role: "status" });
  const history = h("details", { ontoggle: update }, h("summary", null, t("rush.own")));
  let [wasOpened, isFetched] = [false, false];

  function update() {
    const { hold, ended, deposits, eligible, waitEnded, place } = claimant.status;
    const isClosed = board.rush.state === "closed";
    notes.hidden = !deposits;
    const hidden = !(eligible && (hold || ended || waitEnded || place || isClosed));
    if (hidden !== history.hidden)
      withoutLayoutShift(history, () => history.toggleAttribute("hidden", hidden));
    if (isClosed && (hold || ended) && !wasOpened) history.open = wasOpened = true;
    if (isFetched || !(history.open || deposits)) return;
    isFetched = true;
    resource(() => loadExtra("rush/extra/own-record.js"), {
      signal,
      onData: (extra) => extra.show({ notes, history }, board, claimant, signal),
    });
  }
  board.onChange(update);
  claimant.onChange(update);
  return { notes, history };
}
