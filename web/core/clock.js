/** The server's clock, which decides every deadline whatever this device believes. */

// A reading is off by at most half its round trip. A better one is kept unless they disagree.
let offset = 0;
let uncertainty = Number.POSITIVE_INFINITY;

/**
 * @param {number} serverTime From an answer that has just arrived, in milliseconds.
 * @param {number} roundTrip How long that answer took.
 */
export function setClock(serverTime, roundTrip) {
  const margin = roundTrip / 2;
  const reading = serverTime + margin - Date.now();
  if (margin > uncertainty && Math.abs(reading - offset) <= margin + uncertainty) return;
  offset = reading;
  uncertainty = margin;
}

/** The server's time, in milliseconds. */
export const now = () => Date.now() + offset;

/** How far `now` may be off, in milliseconds. */
export const clockError = () => uncertainty;
