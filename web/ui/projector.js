/** What the projector pages of all kinds of event share. */
import { h } from "../core/dom.js";
import { hasDuty } from "../core/duty.js";
import { t } from "../core/i18n.js";
import { resource } from "../core/resource.js";
import { publicUrl } from "../core/session.js";
import { apiUrl, post } from "../sdk/api.js";
import { button } from "./action.js";

/**
 * A screen for a hall, which is dark unless its address asks otherwise, and stays awake.
 * @param {Page} page
 * @param {{path: string, event: {state: string}}} live
 * @param {string} look The class that lays it out.
 * @param {Child[]} children
 */
export function projectorScreen({ query, signal }, { path, event }, look, ...children) {
  if (hasDuty("run", path) && event.state !== "closed") takeVenue(path, signal);
  stayAwake(signal);
  const theme = query.get("theme") === "light" ? "light" : "dark";
  const enlarge = () => document.documentElement.requestFullscreen();
  const fullscreen =
    document.fullscreenEnabled &&
    button(t("ui.fullscreen"), enlarge, { class: "small fullscreen" });
  return h("div", { class: `projector ${look}`, "data-theme": theme }, ...children, fullscreen);
}

/** A page's address, as a hall would type it. @param {string} path */
export const shortAddress = (path) => publicUrl(path).replace(/^https?:\/\//, "");

/** The same, to scan. @param {string} path @param {string} alt */
export const qrCode = (path, alt) => h("img", { src: apiUrl("/qr", { path }), alt });

/** Where an operator shows a projector, everyone on the same network may take part.
 * @param {string} path The event's. @param {AbortSignal} signal */
function takeVenue(path, signal) {
  // Asking twice changes nothing, so it can be retried as a read is.
  resource((signal) => post(`${path}/venue`, undefined, { signal }), { signal, onData() {} });
}

/** Keeps the screen on where the browser allows it. Hiding the tab ends a lock.
 * @param {AbortSignal} signal */
function stayAwake(signal) {
  const request = async () => {
    const lock = await navigator.wakeLock?.request().catch(() => undefined);
    signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", request, { signal });
  request();
}
