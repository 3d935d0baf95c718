/** How far a rush's lottery has come, in words. */
import { t } from "../../core/i18n.js";

/** Whether it is a lottery that has yet to be dealt. @param {Api.Rush} rush */
export const isPending = ({ start, lottery }) => start === "lottery" && lottery?.phase !== "done";

/** The clock opens a page a moment before it hears of the freeze. @param {Api.Rush} rush */
export const takesTickets = (rush) =>
  isPending(rush) && rush.state !== "open" && (rush.lottery?.phase ?? "tickets") === "tickets";

/** Why no ticket can be taken or changed just now, if that is so. @param {Api.Rush} rush */
export const whyNoTickets = ({ state }) => state !== "scheduled" && t(`rush.off.${state}`);

/** @param {Api.Rush} rush */
export function phaseOf(rush) {
  const { lottery, state } = rush;
  if (!isPending(rush)) return "done";
  if (lottery?.phase === "beacon") return "beacon";
  if (state === "open" || lottery?.dealt) return "dealing";
  return state === "paused" || state === "closed" ? state : "tickets";
}

/** The tickets that have not been withdrawn. @param {Api.Rush} rush */
export const ticketsIn = ({ lottery }) => (lottery ? lottery.tickets - lottery.withdrawn : 0);
