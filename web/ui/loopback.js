import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { publicUrl } from "../core/session.js";
import { withCode } from "./inline-text.js";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Warns if links and QR codes name an address that only this computer can reach. */
export const loopbackWarning = () =>
  LOOPBACK.test(new URL(publicUrl("/")).hostname) &&
  h("p", { class: "callout warn loopback" }, withCode(t("ui.loopback")));
