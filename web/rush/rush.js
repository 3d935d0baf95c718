/** The crowd's page. */

import { fill, h } from "../core/dom.js";
import { hasDuty } from "../core/duty.js";
import { t } from "../core/i18n.js";
import { reload } from "../core/router.js";
import { about, banner } from "../ui/cover.js";
import { announce, toast } from "../ui/notify.js";
import { stack } from "../ui/parts.js";
import { enterByLink, needsCode } from "../ui/sign-in.js";
import { followBoard } from "./board.js";
import { followClaimant } from "./claimant.js";
import { takesTickets } from "./lottery/phase.js";
import { offerOthers } from "./offers.js";
import { ownRecord } from "./own-record.js";
import { plateSearch } from "./plate-search.js";
import { statusHeader } from "./status.js";
import { statusCard } from "./status-card.js";

/** @param {Page} page */
export default async function rushPage({ root, params, query, signal, setTitle }) {
  const board = await followBoard(params.id, signal);
  const claimant = await followClaimant(board, signal);
  const { status } = claimant;
  const visitor = { claimant, claim };
  const plates = plateSearch(board, { query, signal }, visitor);
  await enterByLink(board.rush.entry, claimant.enter, signal);
  await claimant.ready;
  // The record hears of a change first, while the card still has the button that was pressed.
  const { notes, history } = ownRecord(board, claimant, signal);
  const card = statusCard(board, visitor, signal);

  /** @param {string} plate @param {AbortSignal} press */
  async function choose(plate, press) {
    // Toasts would pile up over the plates, so only a new ticket gets one.
    const tell = status.ticket ? announce : toast;
    await claimant.changeTicket((choices) => [...new Set([...choices, plate])], press);
    const rank = status.lottery?.choices.length ?? 1;
    tell(t("rush.ticket.added", { plate, rank, ticket: String(status.ticket) }));
  }

  /** @param {string} plate @param {AbortSignal} press */
  async function claim(plate, press) {
    if (status.eligible && takesTickets(board.rush)) return choose(plate, press);
    try {
      if (status.eligible) await claimant.claim(plate, press);
      else toast(t(`rush.off.${needsCode(entry) ? entry : "accounts"}`), "warn");
    } catch (error) {
      if (Object(error).code !== "plate_taken" || signal.aborted) throw error;
      await offerOthers(plate, board, claimant);
      if (!status.hold && !status.position) return;
    }
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }

  const { entry } = board.rush;
  const admission = () => [board.rush.entry, board.rush.email_domains].join();
  const admitted = admission();
  const [picture, description] = [banner(), about()];
  const top = h("div", { class: "rush-top" }, picture, statusHeader(board, signal));
  board.onChange(() => {
    if (admission() !== admitted) return reload();
    setTitle(board.rush.title);
    top.classList.toggle("pictured", Boolean(board.rush.banner));
    picture.update(board.rush);
    description.update(board.rush);
  });
  root.classList.add("rush-page");
  const own = stack(notes, card, history);
  fill(
    root,
    top,
    description,
    h("div", { class: "stack rush-columns" }, own, plates),
    hasDuty("read", board.path) &&
      h("p", null, h("a", { href: `/console${board.path}` }, t("rush.manage"))),
  );
  await plates.ready;
}
