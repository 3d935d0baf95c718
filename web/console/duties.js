/** The console's pages for someone who is limited to some events or to a duty. */
import { hasDuty } from "../core/duty.js";
import { isLimited, session } from "../core/session.js";

/** @import { Duty } from "../core/duty.js" */

/** Each duty's tabs of each kind of event, with the one that it starts at first. A page that is not
 * listed is closed to it. @type {Record<Duty, Record<string, string[]>>} */
const TABS = {
  read: {
    contests: ["", "results", "voters", "audit"],
    rushes: ["", "holds", "line", "money", "history", "audit"],
    rooms: ["", "audit"],
  },
  moderate: { contests: ["submissions"], rooms: ["queue", "rejected"] },
  review: { contests: ["submissions"], rushes: ["review"] },
  deposits: { rushes: ["deposits", "money"] },
};

/** The pages that belong to no event. @type {Record<string, Duty>} */
const SITE_PAGES = { "/console/reports": "moderate", "/console/audit": "read" };

/** Whether a duty has anything to do in an event. @param {Duty} duty @param {string} path */
export const appliesTo = (duty, path) => path.split("/")[1] in TABS[duty];

/** Where the user's work on an event begins, if they have any. @param {string} path The event's. */
export function startOf(path) {
  const duty = session.user?.duty;
  if (!hasDuty(duty ?? "run", path)) return;
  const tab = duty ? TABS[duty][path.split("/")[1]]?.[0] : "";
  return tab === undefined ? undefined : `/console${path}${tab && `/${tab}`}`;
}

/** The page to show in place of one that is closed to the user. @param {string} page */
export function detourFrom(page) {
  if (!isLimited() || page === "/console") return;
  if (page in SITE_PAGES) return hasDuty(SITE_PAGES[page]) ? undefined : "/console";
  const [, path, kind, tab = ""] = page.match(/^\/console(\/(\w+)\/\d+)(?:\/(.+))?$/) ?? [];
  const start = path && startOf(path);
  if (!start) return "/console";
  const duty = session.user?.duty;
  return duty && !TABS[duty][kind].includes(tab) ? start : undefined;
}

/** @param {string} page */
export const mayOpen = (page) => !detourFrom(page);
