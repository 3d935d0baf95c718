import { t } from "../core/i18n.js";
import { badge } from "../ui/parts.js";

/** From the lowest to the highest. @type {Api.Role[]} */
export const ROLES = ["member", "operator", "admin"];

const TONES = { member: "", operator: "info", admin: "warn" };

/** @param {Api.Role} role */
export const roleName = (role) => t(`account.role.${role}`);

/** @param {Api.Role} role */
export const roleBadge = (role) => badge(TONES[role], roleName(role));
