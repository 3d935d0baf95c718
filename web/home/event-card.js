import { now } from "../core/clock.js";
import { watch } from "../core/connection.js";
import { fill, h, redraw, setText } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { paint } from "../core/palette.js";
import { formatTime } from "../core/time.js";
import { countdown } from "../ui/countdown.js";
import { banner } from "../ui/cover.js";
import { stateBadge } from "../ui/parts.js";

/** @import { Listed } from "../core/events.js" */

/**
 * An event on the front page.
 * @param {Listed} event
 * @param {AbortSignal} signal
 * @param {boolean} followed Whether it shows a live count.
 */
export function eventCard({ kind, id, path }, signal, followed) {
  const [picture, badge, link] = [banner(), h("span"), h("a", { href: path })];
  const when = h("p", { class: "muted small optional" });
  const stat = h("p", { class: "stat", hidden: !followed });

  /** @type {{total?: number, shown?: number, counts?: {free: number, sold: number}}} */
  const latest = {};
  let isClosed = false;

  /** @param {Listed} event */
  function update(event) {
    const { title, state, opens_at, closes_at, time_zone } = event;
    // It never shrinks, which would move the cards below.
    if (element.isConnected)
      element.style.minHeight = `${element.getBoundingClientRect().height}px`;
    setText(link, title);
    picture.update(event);
    paint(element, event.color);
    isClosed = state === "closed";
    showCount();
    redraw(badge, state, () => stateBadge(state));
    redraw(when, [state, opens_at, closes_at, time_zone], () => timing(event, signal));
  }

  function showCount() {
    const count = latest.counts?.[isClosed ? "sold" : "free"] ?? latest.total ?? latest.shown;
    if (count == null) return;
    const unit = t(`home.${isClosed ? "outcome" : "stat"}.${kind}`, { count });
    fill(stat, h("b", null, formatNumber(count)), unit);
  }

  /** @param {Frame} frame */
  function receive({ snapshot, events = [] }) {
    Object.assign(latest, snapshot?.room, snapshot, ...events);
    showCount();
  }
  if (followed) watch(`${kind}:${id}`, receive, signal);

  const label = h("span", { class: "home-kind" }, t(`kind.${kind}`));
  const element = h(
    "li",
    { class: "card home-event" },
    picture,
    h("p", { class: "row spread" }, label, badge),
    h("h3", null, link),
    stat,
    when,
  );
  return Object.assign(element, { update });
}

/** @param {Listed} event @param {AbortSignal} signal */
function timing({ state, opens_at, closes_at, time_zone }, signal) {
  const isAhead =
    state === "scheduled" || (state === "paused" && Date.parse(opens_at ?? "") > now());
  if (isAhead && opens_at) {
    return [
      t("home.opens", { time: formatTime(opens_at, time_zone) }),
      countdown(opens_at, signal),
    ];
  }
  return (
    state !== "closed" && closes_at && t("home.closes", { time: formatTime(closes_at, time_zone) })
  );
}
