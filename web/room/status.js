/** A room's state, in words. */

import { h, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { countdown } from "../ui/countdown.js";
import { stateBadge } from "../ui/parts.js";

/** One line in any state, so that nothing below it moves. @param {import("./live-room.js").LiveRoom} live */
export function statusLine(live) {
  const element = h("p", { class: "line hint room-status" });
  live.onChange(() => {
    const { state, opens_at, closes_at } = live.event;
    const deadline = state === "scheduled" ? opens_at : state === "open" && closes_at;
    redraw(element, [state, deadline], () => [
      stateBadge(state),
      deadline
        ? h("span", null, t(`time.until.${state}`), " ", countdown(deadline, live.signal))
        : h("span", null, t(`room.state.${state}`)),
    ]);
  });
  return element;
}
