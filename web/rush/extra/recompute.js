/** Draws and deals a lottery again from its public record. docs/lottery.md states the rule. */
import { sha256 } from "../../sdk/sha256.js";

/**
 * @typedef {object} Row A ticket, as lottery.csv has it. A zero is none.
 * @property {number} ticket
 * @property {number} place
 * @property {Api.TicketStatus} status
 * @property {boolean} onlyChoices
 * @property {number[]} choices
 * @property {number} plate
 */

// After this many hashes the page gets a moment to answer a touch.
const HASHES_AT_ONCE = 5_000;

/** No cell has a line break, and those with a comma come last. @param {string} sheet @returns {Row[]} */
export const readRows = (sheet) =>
  sheet
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => {
      const [ticket, place, status, only, choices, plate] = line.split(",");
      return {
        ticket: Number(ticket),
        place: Number(place),
        status: /** @type {Api.TicketStatus} */ (status),
        onlyChoices: only === "true",
        choices: choices ? choices.split(" ").map(Number) : [],
        plate: Number(plate),
      };
    });

/** @param {Api.LotteryRecord} record */
export const seedOf = ({ secret, tickets, beacon }) =>
  sha256([secret, [...tickets].sort((a, b) => a - b).join(), beacon].join("\n"));

/** @param {string} seed @param {number[]} tickets */
async function orderOf(seed, tickets) {
  const hashed = [];
  for (const ticket of tickets) {
    hashed.push({ ticket, hash: sha256(`${seed}:${ticket}`) });
    if (hashed.length % HASHES_AT_ONCE === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  return hashed.sort((a, b) => (a.hash < b.hash ? -1 : 1)).map(({ ticket }) => ticket);
}

/** @param {Api.LotteryRecord} record @param {number[]} order @param {Row[]} rows */
function isDealtByRule({ plates }, order, rows) {
  const byTicket = new Map(rows.map((row) => [row.ticket, row]));
  const rest = ["normal", "premium"].flatMap((tier) =>
    (plates ?? []).filter((plate) => plate.tier === tier).map(({ id }) => id),
  );
  const free = new Set(rest);
  let next = 0;

  /** @param {number} ticket @param {number} index */
  function hasItsDue(ticket, index) {
    const row = byTicket.get(ticket);
    if (!row || row.place !== index + 1) return false;
    if (row.status === "withdrawn" || row.status === "passed_over") return !row.plate;
    while (next < rest.length && !free.has(rest[next])) next++;
    const plate = row.choices.find((id) => free.has(id)) || (!row.onlyChoices && rest[next]) || 0;
    free.delete(plate);
    const status = plate ? "dealt" : row.onlyChoices ? "no_plate" : "waiting";
    return row.plate === plate && (row.status === status || row.status === "passed_over_late");
  }
  return rows.length === order.length && byTicket.size === rows.length && order.every(hasItsDue);
}

/**
 * Whether each part of the record holds. A part that has yet to happen is undefined.
 * @param {Api.LotteryRecord} record
 * @param {Row[]} rows
 */
export async function recompute(record, rows) {
  const { secret, commitment, beacon, beacon_source, tickets, phase } = record;
  const order = record.order && (await orderOf(seedOf(record), tickets));
  const hasNamedBeacon = !tickets.length || Boolean(beacon) === Boolean(beacon_source);
  return {
    secret: secret === null ? undefined : sha256(secret) === commitment,
    order: order ? hasNamedBeacon && order.join() === record.order?.join() : undefined,
    dealing: order && phase === "done" ? isDealtByRule(record, order, rows) : undefined,
  };
}
