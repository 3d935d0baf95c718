/** What the pages for people and for API tokens share. */

import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { copyButton } from "../../ui/copy.js";
import { openDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { muted, row } from "../../ui/parts.js";
import { roleName } from "../roles.js";

/** @param {Api.Role[]} roles @returns {[string, string][]} */
export const roleOptions = (roles) => roles.map((role) => [role, roleName(role)]);

/** A choice of role, which says what the chosen one may do. @param {Api.Role[]} roles @param {Api.Role} value */
export function roleField(roles, value) {
  const label = t("account.role");
  const element = field({ name: "role", label, value, options: roleOptions(roles) });
  const explain = () =>
    element.querySelector(".hint")?.replaceChildren(t(`account.may.${element.control.value}`));
  element.control.addEventListener("change", explain);
  explain();
  return element;
}

/** A row of the list of people or of tokens.
 * @param {string} name @param {Child} title @param {Child} about @param {Child[]} actions */
export const accountRow = (name, title, about, ...actions) =>
  h(
    "li",
    null,
    h("div", null, title, h("p", { class: "muted small" }, about)),
    h("div", { class: "account-actions", role: "group", "aria-label": name }, ...actions),
  );

/**
 * Shows a secret that cannot be read again.
 * @param {{title: string, text: string, secret: string, copy?: string}} content
 */
export function showSecret({ title, text, secret, copy }) {
  const close = h("button", { type: "button", onclick: () => dialog.close() }, t("ui.close"));
  const dialog = openDialog(
    title,
    muted(text),
    h("code", { class: "account-secret" }, secret),
    row(copyButton(secret, copy, { class: "primary" }), close),
  );
}
