import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** From the lowest to the highest. @type {Api.Role[]} */
export const ROLES = ["member", "operator", "admin"];

const TONES = { member: "", operator: "info", admin: "warn" };

/** @param {Api.Role} role */
export const roleName = (role) => t(`account.role.${role}`);

/** @param {Api.Role} role */
export const roleBadge = (role) => h("span", { class: `badge ${TONES[role]}` }, roleName(role));
