/** Makes the first admin, from the link that the server prints. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { form } from "../ui/form.js";
import { drawAuthPage, refusalOfLink, startSession, takeToken } from "./auth-page.js";
import { newAccountFields } from "./fields.js";

/** @param {Page} page */
export default async function setup(page) {
  const { token, forget } = takeToken(page.signal);
  const title = t("account.setup");
  const logIn = h("a", { href: "/login" }, t("nav.login"));
  const footer = h("p", null, t("account.setup.done"), " ", logIn);
  if (!token) return drawAuthPage(page, { title, text: t("account.setup.noLink"), footer });
  if (await refusalOfLink(token, page.signal)) {
    return drawAuthPage(page, { title, text: t("error.setup_link_spent"), footer });
  }

  /** @param {Values} credentials @param {AbortSignal} signal */
  async function onSubmit(credentials, signal) {
    await startSession("/setup", { token, ...credentials }, signal).catch((error) => {
      throw error.code === "link_spent" ? { code: "setup_link_spent" } : error;
    });
    forget();
    navigate("/console", { replace: true });
  }
  drawAuthPage(
    page,
    { title, text: t("account.setup.text"), footer },
    form({ submit: t("account.setup.submit"), onSubmit }, newAccountFields()),
  );
}
