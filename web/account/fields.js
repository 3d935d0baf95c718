/** Username and password fields, marked up as password managers expect. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { field } from "../ui/form.js";

/** Keeps a phone's keyboard from mending what is typed, and a spell checker from reading it. */
const VERBATIM = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

/** @param {Record<string, unknown>} [overrides] */
export const usernameField = (overrides) =>
  field({
    name: "username",
    label: t("account.username"),
    autocomplete: "username",
    required: true,
    ...VERBATIM,
    ...overrides,
  });

/** @param {Record<string, unknown>} [overrides] */
export function passwordField(overrides) {
  const element = field({
    name: "password",
    label: t("account.password"),
    type: "password",
    autocomplete: "current-password",
    required: true,
    ...VERBATIM,
    ...overrides,
  });
  element.classList.add("account-password");
  element.control.after(revealButton(element.control));
  return element;
}

/** @param {Record<string, unknown>} [overrides] */
export const newPasswordField = (overrides) =>
  passwordField({ autocomplete: "new-password", hint: t("account.password.hint"), ...overrides });

/** The fields of an account that does not exist yet. */
export const newAccountFields = () => [
  usernameField({ hint: t("account.username.hint") }),
  newPasswordField(),
];

/** @param {import("../ui/form.js").Control} input */
function revealButton(input) {
  const verb = h("span", null, t("account.show"));
  const object = h("span", { class: "sr-only" }, t("account.show.what"));
  /** @param {boolean} shown */
  const reveal = (shown) => {
    input.setAttribute("type", shown ? "text" : "password");
    verb.textContent = shown ? t("account.hide") : t("account.show");
  };
  const onclick = () => {
    reveal(input.type === "password");
    // A browser would file a password sent from a text field among its ordinary suggestions.
    input.form?.addEventListener("submit", () => reveal(false), { once: true, capture: true });
  };
  return h("button", { type: "button", class: "quiet small", onclick }, verb, object);
}
