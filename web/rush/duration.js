import { locale } from "../core/i18n.js";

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
