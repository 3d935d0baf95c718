/** When the rush was down, and for how long. */

import { PACE, refreshOnChange } from "../../console/event/updates.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { formatDuration, formatTime, UNITS } from "../../core/time.js";
import { get } from "../../sdk/api.js";

const SHOWN = 3;

/** Hidden until there has been one. @param {import("./live-rush.js").RushConsole} live */
export function outageNotice(live) {
  const { event: rush, path, signal } = live;
  const element = h("div", { class: "callout warn stack", hidden: true });

  /** @param {Api.Outage} outage */
  const line = ({ began_at, seconds }) =>
    h(
      "li",
      null,
      t("rush.outage", { duration: roughly(seconds), time: formatTime(began_at, rush.time_zone) }),
    );

  /** @param {{outages: Api.Outage[], total: number}} answer */
  function onData({ outages, total }) {
    element.hidden = total === 0;
    fill(
      element,
      h("ul", null, outages.map(line)),
      total > SHOWN && h("p", null, t("rush.outage.earlier", { count: total - SHOWN })),
      h("p", null, t("rush.outage.advice")),
    );
  }
  /** @param {AbortSignal} signal */
  const read = (signal) => get(`${path}/outages`, { query: { per_page: SHOWN }, signal });
  refreshOnChange(live, resource(read, { signal, onData, ...PACE }));
  return element;
}

/** Rounds to the largest unit of which there are at least two. @param {number} seconds */
function roughly(seconds) {
  const [, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? UNITS[3];
  return formatDuration(Math.round(seconds / size) * size);
}
