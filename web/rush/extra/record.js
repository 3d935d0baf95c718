/** A lottery's public record, with its tickets. */

import { onNewValue } from "../../core/notifier.js";
import { get } from "../../sdk/api.js";
import { readRows } from "./recompute.js";

/** @typedef {Awaited<ReturnType<typeof readDraw>>} Draw */

/** The sheet is read second, so it is at least as far on as the record.
 * @param {string} path @param {AbortSignal} signal */
export async function readDraw(path, signal) {
  /** @type {Api.LotteryRecord} */
  const record = await get(`${path}/lottery`, { signal, slow: true });
  /** @type {File} */
  const sheet = await get(`${path}/lottery.csv`, { signal, slow: true, asFile: true });
  const plates = new Map(record.plates?.map((plate) => [plate.id, plate]));
  return { record, rows: readRows(await sheet.text()), plates };
}

/** Reads again when the lottery or the rush moves on, but not for each ticket or step.
 * @param {import("../board.js").Board} board @param {{refresh: () => void}} source */
export const refreshByPhase = ({ rush, onChange }, source) =>
  onNewValue(onChange, () => `${rush.state} ${rush.lottery?.phase}`, source.refresh);
