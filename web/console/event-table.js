import { watch } from "../core/connection.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { time } from "../core/time.js";
import { stateBadge } from "../ui/parts.js";
import { table } from "./table.js";

/** Calls back when a contest or rush has been made or changed.
 * @param {() => void} listener @param {AbortSignal} signal */
export function watchEvents(listener, signal) {
  for (const topic of ["published", "drafts"]) watch(topic, listener, signal);
}

/**
 * Contests or rushes, each linked to its page in the console.
 * @param {string} label
 * @param {import("../core/events.js").Listed[]} events
 */
export function eventTable(label, events) {
  /** @param {string | null | undefined} instant @param {string} zone */
  const when = (instant, zone) => (instant ? time(instant, zone) : "—");
  return table(
    label,
    [
      {
        label: t("console.title"),
        wide: true,
        cell: ({ path, title }) =>
          h("a", { class: "console-event", href: `/console${path}` }, title),
      },
      { label: t("console.state"), cell: ({ state }) => stateBadge(state) },
      { label: t("schedule.opens"), cell: (event) => when(event.opens_at, event.time_zone) },
      { label: t("schedule.closes"), cell: (event) => when(event.closes_at, event.time_zone) },
    ],
    events,
  );
}
