/** What someone sees who may not take part yet. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { loginUrl } from "../core/router.js";
import { session } from "../core/session.js";
import { field, form } from "../ui/form.js";

export const loginPrompt = () => [
  h("h2", null, t("rush.login")),
  h("p", { class: "muted" }, t("rush.login.advice")),
  h(
    "div",
    { class: "row" },
    h("a", { class: "button primary", href: loginUrl() }, t("nav.login")),
    session.signup_open &&
      h("a", { class: "button", href: loginUrl().replace("login", "signup") }, t("rush.signup")),
  ),
];

/** @param {import("./claimant.js").Claimant} claimant */
export function rosterForm(claimant) {
  const exact = { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return [
    h("h2", null, t("rush.enter")),
    h("p", { class: "muted" }, t("rush.enter.advice")),
    form(
      {
        submit: t("rush.enter.submit"),
        onSubmit: ({ person, code }, signal) => claimant.enter({ person, code }, signal),
      },
      field({ name: "person", label: t("rush.enter.person"), ...exact }),
      field({ name: "code", label: t("rush.enter.code"), ...exact }),
    ),
  ];
}
