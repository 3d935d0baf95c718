/** Sets a new password, from a link that an admin or `hubbub recover` made. */
import { h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { session } from "../core/session.js";
import { form } from "../ui/form.js";
import { toast } from "../ui/notify.js";
import { drawAuthPage, home, refusalOfLink, startSession, takeToken } from "./auth-page.js";
import { newPasswordField } from "./fields.js";

/** @param {Page} page */
export default async function reset(page) {
  const { token, forget } = takeToken(page.signal);
  const title = t("account.reset");
  const logIn = h("a", { href: "/login" }, t("nav.login"));
  const footer = !session.user && h("p", null, t("account.reset.remembered"), " ", logIn);
  if (!token) return drawAuthPage(page, { title, text: t("account.reset.noLink"), footer });
  const refusal = await refusalOfLink(token, page.signal);
  if (refusal) return drawAuthPage(page, { title, text: errorText(refusal), footer });

  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit({ password }, signal) {
    await startSession("/password/reset", { token, password }, signal);
    forget();
    navigate(home(), { replace: true });
    toast(t("account.reset.done", { name: session.user?.username ?? "" }));
  }
  drawAuthPage(
    page,
    { title, text: t("account.reset.text"), footer },
    form(
      { submit: t("account.reset.submit"), onSubmit },
      newPasswordField({ label: t("account.password.new") }),
    ),
  );
}
