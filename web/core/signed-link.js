/** Logs in by the `#sso=TOKEN` that any page's address may end with. */
import { post } from "../sdk/api.js";
import { isTemporary } from "../sdk/errors.js";
import { openDialog } from "../ui/dialog.js";
import { row } from "../ui/parts.js";
import { h } from "./dom.js";
import { expectSignedLogin, takeFromFragment } from "./frame.js";
import { errorText, t } from "./i18n.js";
import { changeSession, session } from "./session.js";
import { retryLater } from "./timers.js";

/** Only this page has the token now, so it keeps trying while the site is busy.
 * @param {string} token @returns {Promise<void>} */
async function logIn(token, failures = 0) {
  try {
    await changeSession(post("/sessions", { sso_token: token }, { harmless: true }));
  } catch (error) {
    if (!isTemporary(error)) throw error;
    await new Promise((resolve) => retryLater(failures, () => resolve(undefined)));
    return logIn(token, failures + 1);
  }
  if (!session.user) throw { code: "link_cookie_refused" };
}

/** Resolves once the address's token, if any, has been used, and with the refusal if it was refused.
 * @returns {Promise<unknown>} */
export async function useSignedLink() {
  const token = takeFromFragment("sso");
  if (token === null) return;
  expectSignedLogin();
  return logIn(token).catch((refusal) => refusal);
}

/** It must be noticed: on a shared phone, someone else may still be logged in. @param {unknown} refusal */
export function showLinkRefusal(refusal) {
  if (!refusal) return;
  const close = h("button", { type: "button", onclick: () => dialog.close() }, t("ui.close"));
  const dialog = openDialog(
    t("login.link.failed"),
    h("p", null, errorText(refusal)),
    session.user && h("p", null, t("login.as", { name: session.user.username })),
    row(close),
  );
}
