/** How phones find a contest. */
import { apiUrl } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { publicUrl } from "../core/session.js";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** @param {string} path */
export const qrCode = (path) =>
  h("img", { class: "contest-qr", src: apiUrl("/qr", { path }), alt: t("contest.qr") });

/** Warns if links and QR codes name an address that only this computer can reach. */
export const loopbackWarning = () =>
  LOOPBACK.test(new URL(publicUrl("/")).hostname) &&
  h(
    "p",
    { class: "callout warn contest-loopback" },
    t("contest.loopback")
      .split("`")
      .map((part, i) => (i % 2 ? h("code", null, part) : part)),
  );
