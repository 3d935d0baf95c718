/** Times as people read them. */
import { now } from "./clock.js";
import { h } from "./dom.js";
import { locale, t } from "./i18n.js";

/** @typedef {string | number} Instant RFC 3339, or milliseconds. */

/**
 * "25 Dec 2026, 10:00 GMT+8".
 * @param {Instant} instant
 * @param {string} [timeZone] The reader's own by default.
 * @param {Intl.DateTimeFormatOptions} [options] Such as `{second: "2-digit"}`.
 */
export const formatTime = (instant, timeZone, options) =>
  new Date(instant).toLocaleString(locale, {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
    timeZoneName: "short",
    timeZone: timeZone || undefined,
    ...options,
  });

/** A `<time>` that shows its zone. @type {(...args: Parameters<typeof formatTime>) => HTMLElement} */
export const time = (instant, timeZone, options) =>
  h("time", { datetime: new Date(instant).toISOString() }, formatTime(instant, timeZone, options));

/** "5 min. ago", by the server's clock. @param {Instant} instant */
export function formatAgo(instant) {
  const minutes = Math.floor((now() - new Date(instant).getTime()) / 60_000);
  if (minutes < 1) return t("time.now");
  const relative = new Intl.RelativeTimeFormat(locale, { style: "short" });
  if (minutes < 60) return relative.format(-minutes, "minute");
  if (minutes < 1440) return relative.format(-Math.floor(minutes / 60), "hour");
  return relative.format(-Math.floor(minutes / 1440), "day");
}

/** "04:59", "1:04:59", "2 days 01:04:59" or "12 days". @param {number} seconds */
export function formatCountdown(seconds) {
  const days = Math.floor(seconds / 86_400);
  const clock = new Date((seconds % 86_400) * 1000).toISOString().slice(11, 19);
  if (!days) return clock.replace(/^0(0:)?/, "");
  // More would not fit a phone's line.
  return days < 10
    ? `${t("time.days", { count: days })} ${clock}`
    : t("time.days", { count: days });
}

/** @type {[unit: string, seconds: number][]} */
export const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** A length of time in the largest unit that gives a whole number. @param {number} seconds */
export function splitDuration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[3];
  return { unit, size, count: seconds / size };
}

/** "15 minutes". @param {number} seconds */
export function formatDuration(seconds) {
  const { unit, count } = splitDuration(seconds);
  return count.toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
}
