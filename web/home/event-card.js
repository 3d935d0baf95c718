import { watch } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { formatTime } from "../core/time.js";
import { stateBadge } from "../ui/badge.js";
import { countdown } from "../ui/countdown.js";

/** @typedef {import("../core/events.js").Listed} Listed */

/**
 * A contest or a rush on the front page.
 * @param {Listed} event
 * @param {AbortSignal} signal
 * @param {boolean} followed Whether its state and its count change live.
 */
export function eventCard(event, signal, followed) {
  const badge = h("span");
  const when = h("p", { class: "muted small" });
  const figure = h("p", { class: "stat", hidden: !followed });

  /** @param {Listed["state"]} state */
  function showState(state) {
    fill(badge, stateBadge(state));
    fill(when, timing({ ...event, state }, signal));
  }

  /** @param {{state?: Listed["state"], total?: number, counts?: {free: number}}} change */
  function advance({ state, total, counts }) {
    if (state) showState(state);
    const count = counts?.free ?? total;
    if (count == null) return;
    fill(figure, h("b", null, formatNumber(count)), t(`home.figure.${event.kind}`, { count }));
  }

  showState(event.state);
  if (followed) {
    watch(
      `${event.kind}:${event.id}`,
      ({ snapshot, events }) => {
        if (snapshot) fill(figure);
        for (const change of snapshot ? [snapshot] : (events ?? [])) advance(change);
      },
      signal,
    );
  }
  return h(
    "li",
    { class: "card home-event" },
    h(
      "p",
      { class: "row spread" },
      h("span", { class: "home-kind" }, t(`kind.${event.kind}`)),
      badge,
    ),
    h("h3", null, h("a", { href: event.path }, event.title)),
    figure,
    when,
  );
}

/** @param {Listed} event @param {AbortSignal} signal */
function timing({ state, opens_at, closes_at, time_zone }, signal) {
  if (state === "scheduled" && opens_at) {
    return [
      t("home.opens", { time: formatTime(opens_at, time_zone) }),

      countdown(opens_at, signal),
    ];
  }
  return (
    state !== "closed" && closes_at && t("home.closes", { time: formatTime(closes_at, time_zone) })
  );
}
