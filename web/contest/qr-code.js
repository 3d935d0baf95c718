/** How phones find a contest. */
import { apiUrl } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {string} path */
export const qrCode = (path) =>
  h("img", { class: "contest-qr", src: apiUrl("/qr", { path }), alt: t("contest.qr") });
