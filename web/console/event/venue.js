/** What an operator should know of addresses without looking for it. */

import { fill, h, redraw } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { get } from "../../sdk/api.js";
import { withCode } from "../../ui/inline-text.js";
import { callout } from "../../ui/parts.js";
import { limitOf } from "./address-rules.js";
import { pageOf } from "./frame.js";
import { refreshOnChange } from "./updates.js";

/** @import { EventConsole } from "./kind.js" */

// Every open dashboard asks, and a rush's answer reads all of its holds.
const NOTICE_REST_MS = 5_000;

/** @param {EventConsole} live @returns {Promise<Api.Venue>} */
const readVenue = ({ path, signal }) => get(`${path}/venue`, { signal });

/** What publishing will do about the operator's own address. @param {EventConsole} live */
export async function venueAdvice(live) {
  const { untrusted_proxy, rule } = await readVenue(live);
  if (untrusted_proxy) return t("event.address.proxy").replace(/`/g, "");
  return limitOf(live.event) > 0 && !rule && t("event.address.venue");
}

/** Empty unless the console is reached through a proxy that the server does not trust.
 * @param {EventConsole} live */
export function proxyWarning(live) {
  const region = h("div", { class: "event-notice", role: "status" });
  const warning = callout("warn", withCode(t("event.address.proxy")));
  resource(() => readVenue(live), {
    signal: live.signal,
    onData: ({ untrusted_proxy }) => fill(region, untrusted_proxy && warning),
  });
  return region;
}

/** Empty unless some address waits for a decision. @param {EventConsole} live */
export function waitingNotice(live) {
  const region = h("div", { class: "event-notice" });
  const query = { show: "waiting", per_page: 1 };
  const link =
    hasDuty("run", live.path) &&
    h("a", { href: pageOf(live, "addresses") }, t("event.address.notice.go"));
  /** @param {number} count */
  const notice = (count) =>
    callout("warn", t(`${live.kind.name}.address.notice`, { count }), " ", link);

  const waiting = resource((signal) => get(`${live.path}/addresses`, { query, signal }), {
    signal: live.signal,
    restMs: NOTICE_REST_MS,
    onData: ({ total }) => redraw(region, total, () => total > 0 && notice(total)),
  });
  refreshOnChange(live, waiting);
  return region;
}
