/** What someone sees who may not take part yet. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { session } from "../core/session.js";
import { button } from "../ui/action.js";
import { form } from "../ui/form.js";
import { wayIn } from "../ui/login-prompt.js";
import { linkButton, muted, row } from "../ui/parts.js";
import { signInQuestion } from "../ui/sign-in.js";

/** @param {Api.Rush} rush */
export function loginPrompt({ entry, email_domains }) {
  const { text, label, href, open } = wayIn(entry, email_domains);
  const signUp = entry === "accounts" && session.signup_open && href?.replace("login", "signup");
  return [
    h("h2", null, t("rush.login")),
    text && h("p", null, text),
    muted(t("rush.login.advice")),
    href &&
      row(
        open ? button(label, open, { class: "primary" }) : linkButton(href, label, "primary"),
        signUp && linkButton(signUp, t("rush.signup")),
      ),
  ];
}

/** @param {string} who @param {import("./claimant.js").Claimant} claimant */
export function signInForm(who, claimant) {
  const { title, text, submit, fields } = signInQuestion(who);
  return [h("h2", null, title), muted(text), form({ submit, onSubmit: claimant.enter }, fields)];
}
