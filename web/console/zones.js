/** Converts between instants and the wall time of a named zone, whatever zone the browser is in. */

const DAY_MS = 86_400_000;

/**
 * What a zone's clocks show at an instant: "2026-12-25T10:00:00".
 * @param {string | number} instant
 * @param {string} timeZone
 */
export function toWallTime(instant, timeZone) {
  const parts = new Intl.DateTimeFormat("en-US", {
    timeZone,
    hourCycle: "h23",
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
  }).formatToParts(new Date(instant));
  const { year, month, day, hour, minute, second } = Object.fromEntries(
    parts.map(({ type, value }) => [type, value]),
  );
  return `${year.padStart(4, "0")}-${month}-${day}T${hour}:${minute}:${second}`;
}

/**
 * When a zone's clocks show a wall time, as RFC 3339. Of a time that they show twice it is the
 * first, and of one that they skip it is null.
 * @param {string} wallTime "2026-12-25T10:00", perhaps with seconds.
 * @param {string} timeZone
 */
export function toInstant(wallTime, timeZone) {
  const wanted = Date.parse(`${wallTime}Z`);
  if (Number.isNaN(wanted)) return null;
  /** @param {number} instant */
  const shown = (instant) => Date.parse(`${toWallTime(instant, timeZone)}Z`);
  // The zone's offset is the one of the day before, or of the day after.
  const instant = [wanted - DAY_MS, wanted + DAY_MS]
    .map((near) => wanted - (shown(near) - near))
    .find((candidate) => shown(candidate) === wanted);
  return instant === undefined ? null : new Date(instant).toISOString().replace(".000", "");
}
