import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { session } from "../core/session.js";
import { form } from "../ui/form.js";
import { authLink, drawAuthPage, home, nextUrl, startSession } from "./auth-page.js";
import { passwordField, usernameField } from "./fields.js";

/** @param {import("../core/router.js").Page} page */
export default function login(page) {
  // The router draws the page again once the user has logged in, here or in another tab.
  if (session.user) return navigate(nextUrl(page.query) ?? home(), { replace: true });
  const signUp = authLink("/signup", t("account.signup"), page.query);
  const footer = [
    session.signup_open && h("p", null, t("account.login.new"), " ", signUp),
    h("p", { class: "small" }, t("account.login.forgot")),
  ];
  drawAuthPage(
    page,
    { title: t("nav.login"), text: t("account.login.text"), footer },
    form(
      {
        submit: t("nav.login"),
        onSubmit: (values, signal) => startSession("/sessions", values, signal),
      },
      usernameField(),
      passwordField(),
    ),
  );
}
