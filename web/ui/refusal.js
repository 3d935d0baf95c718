import { h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { loginUrl } from "../core/router.js";

const NEEDS_LOGIN = ["unauthenticated", "account_required"];

/** A refusal in words, with a link to the login page if that is the remedy. @param {unknown} error */
export const refusal = (error) => [
  errorText(error),
  Object(error).inDoubt && ` ${t("ui.unsure")}`,
  ...(NEEDS_LOGIN.includes(Object(error).code)
    ? [" ", h("a", { href: loginUrl() }, t("nav.login"))]
    : []),
];
