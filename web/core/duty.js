/** What an operator may do who is limited to some events or to a duty. `hasRole` takes them for a member. */
import { COLLECTIONS } from "./events.js";
import { hasRole, isLimited, session } from "./session.js";

/** @typedef {NonNullable<Api.Duty>} Duty */

/** The page of an event such as "rush:1". @param {string} name */
export const pathOf = (name) =>
  name.replace(/(\w+):/, (_, kind) => `/${Object(COLLECTIONS)[kind]}/`);

/**
 * The server decides; this only saves a refused press.
 * @param {Duty | "run"} duty "run" is all that no duty includes.
 * @param {string} [path] The event's, or none for the site itself.
 */
export function hasDuty(duty, path) {
  if (!isLimited()) return hasRole("operator");
  const { events, duty: own } = session.user ?? {};
  return (own ?? duty) === duty && (!events || events.map(pathOf).includes(path ?? ""));
}
