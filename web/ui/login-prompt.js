/** Whether an event that needs a login admits this visitor, and the way in if it does not. */
import { isFramed } from "../core/frame.js";
import { locale, t } from "../core/i18n.js";
import { loginUrl, navigate } from "../core/router.js";
import { publicUrl, session } from "../core/session.js";
import { apiUrl } from "../sdk/api.js";
import { emailLoginDialog } from "./email-login.js";
import { toast } from "./notify.js";
import { linkButton } from "./parts.js";

/** @param {string} who An event's `voters` or `entry`. */
export const needsLogin = (who) => ["accounts", "sso", "email"].includes(who);

/** The server decides; this only saves a refused press. @param {string} who @param {string[]} [domains] */
export function lacksLogin(who, domains = []) {
  if (!needsLogin(who)) return false;
  if (!session.user || (session.user.provider ?? "accounts") !== who) return true;
  const domain = session.user.subject?.split("@")[1] ?? "";
  return who === "email" && domains.length > 0 && !domains.includes(domain);
}

/** Where the organiser's own login begins. It must end at the address where it began.
 * @param {string} next */
const ssoUrl = (next) => publicUrl(apiUrl("/sso/login", { next }));

const ssoLabel = () => t("login.with", { name: session.logins.sso_name });

/** The "Log in with" button, if the site has one. It comes back to `next`. */
export const ssoButton = (next = location.pathname + location.search) =>
  session.logins.sso_button && linkButton(ssoUrl(next), ssoLabel(), "primary");

/**
 * What to tell someone who lacks the login, and the link to it if there is one.
 * @param {string} who @param {string[]} [domains]
 * @returns {{text: string, label?: string, href?: string, open?: () => void}} `open` does it
 *   without leaving the page.
 */
export function wayIn(who, domains = []) {
  const { sso, sso_name: name, sso_button, email } = session.logins;
  if (who === "accounts") {
    const text = session.user ? t("login.who.accounts") : "";
    return { text, label: t("nav.login"), href: loginUrl(sso || email ? "password" : undefined) };
  }
  if (!(who === "sso" ? sso : email)) return { text: t("login.who.gone") };
  if (who === "email") {
    const listed = new Intl.ListFormat(locale, { type: "disjunction" }).format(domains);
    const text = listed ? t("login.who.domains", { domains: listed }) : t("login.who.email");
    return {
      text,
      label: t("login.byEmail"),
      href: loginUrl("email"),
      open: () => emailLoginDialog(domains),
    };
  }
  if (!sso_button) return { text: name ? t("login.who.link", { name }) : t("login.who.anyLink") };
  const href = ssoUrl(location.pathname + location.search);
  return { text: t("login.who.sso", { name }), label: ssoLabel(), href };
}

/** Follows a way in or, if there is no link, says what to do. @param {ReturnType<typeof wayIn>} way */
export function goToLogin({ text, href, open }) {
  if (open) open();
  else if (!href) toast(text, "warn");
  else if (href.startsWith("/login")) navigate(href);
  else if (isFramed) window.open(href, "_blank", "noopener");
  else location.assign(href);
}
