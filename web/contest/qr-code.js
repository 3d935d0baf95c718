/** How phones find a contest. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { apiUrl } from "../sdk/api.js";

/** @param {string} path */
export const qrCode = (path) =>
  h("img", { class: "contest-qr", src: apiUrl("/qr", { path }), alt: t("contest.qr") });
