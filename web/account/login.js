import { h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { session } from "../core/session.js";
import { emailLogin } from "../ui/email-login.js";
import { form } from "../ui/form.js";
import { ssoButton } from "../ui/login-prompt.js";
import { stack } from "../ui/parts.js";
import { authLink, drawAuthPage, home, isLoggedIn, nextUrl, startSession } from "./auth-page.js";
import { passwordField, usernameField } from "./fields.js";

/** Offers every way in, or only the `way` that the address names.
 * @param {Page} page */
export default function login(page) {
  const { query } = page;
  const next = nextUrl(query);
  // The router draws the page again once the user has logged in, here or in another tab.
  if (isLoggedIn(query)) return navigate(next ?? home(), { replace: true });
  /** @param {string} way */
  const offers = (way) => [null, way].includes(query.get("way"));
  const signUp = authLink("/signup", t("account.signup"), query);
  const footer = [
    offers("password") && [
      session.signup_open && h("p", null, t("account.login.new"), " ", signUp),
      h("p", { class: "small" }, t("account.login.forgot")),
    ],
    query.has("way") && next && h("p", null, h("a", { href: next }, t("account.login.back"))),
  ];
  const text = session.user
    ? t("login.as", { name: session.user.username })
    : t("account.login.text");
  const ways = [
    offers("sso") && ssoButton(next?.slice(location.origin.length) ?? "/"),
    offers("email") && session.logins.email && emailLogin(),
    offers("password") && passwordForm(),
  ].filter(Boolean);
  const or = () => h("p", { class: "account-or" }, t("account.login.or"));
  drawAuthPage(
    page,
    { title: t("nav.login"), text, footer },
    stack(
      failure(query.get("error")),
      ways.flatMap((way, i) => [i > 0 && or(), way]),
    ),
  );
}

/** Why the organiser's own login sent the visitor back. Anyone can write an address, so only our own words are shown.
 * @param {string | null} code */
const failure = (code) =>
  code &&
  h(
    "p",
    { class: "callout bad", role: "alert" },
    errorText({ code, message: t("error.login_failed") }),
  );

const passwordForm = () =>
  form(
    {
      submit: t("nav.login"),
      onSubmit: (values, signal) => startSession("/sessions", values, signal),
    },
    usernameField(),
    passwordField(),
  );
