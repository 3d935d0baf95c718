import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { refreshSession, session } from "../core/session.js";
import { form } from "../ui/form.js";
import { authLink, drawAuthPage, home, isLoggedIn, nextUrl, startSession } from "./auth-page.js";
import { newAccountFields } from "./fields.js";

/** @param {Page} page */
export default async function signup(page) {
  // Sign-up may have opened or closed since this tab last asked.
  await refreshSession();
  page.signal.throwIfAborted();
  if (isLoggedIn(page.query)) return navigate(nextUrl(page.query) ?? home(), { replace: true });
  const logIn = authLink("/login", t("nav.login"), page.query);
  const footer = h("p", null, t("account.signup.known"), " ", logIn);
  if (!session.signup_open) {
    const closed = { title: t("account.signup.closed"), text: t("error.signup_closed"), footer };
    return drawAuthPage(page, closed);
  }
  drawAuthPage(
    page,
    { title: t("account.signup"), text: t("account.signup.text"), footer },
    form(
      {
        submit: t("account.signup"),
        onSubmit: (values, signal) => startSession("/users", values, signal),
      },
      newAccountFields(),
    ),
  );
}
