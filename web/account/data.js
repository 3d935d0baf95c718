/** What the site holds on a visitor: downloading it, and erasing their account. */

import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { loginUrl, navigate } from "../core/router.js";
import { changeSession, session } from "../core/session.js";
import { del } from "../sdk/api.js";
import { button } from "../ui/action.js";
import { downloadLink } from "../ui/download.js";
import { toast } from "../ui/notify.js";
import { linkButton, muted, row } from "../ui/parts.js";
import { askToErase } from "./erase-dialog.js";

/** The page for everyone, since a guest has no account page. @param {Page} page */
export default function data({ root, setTitle }) {
  setTitle(t("site.data"));
  fill(root, h("div", { class: "narrow stack" }, dataSection("h1")));
}

/** @param {"h1" | "h2"} heading */
export function dataSection(heading) {
  const { user, guest } = session;
  const who = user ? "user" : guest ? "guest" : "nobody";
  return h(
    "section",
    { class: "card stack" },
    h(heading, null, t("site.data")),
    muted(t(`account.data.${who}`)),
    row(
      who !== "nobody" && downloadLink(t("account.data.download"), "/me/data", { class: "button" }),
      user
        ? button(t("account.erase.own"), () => eraseOwn(user), { class: "danger" })
        : linkButton(loginUrl(), t("nav.login"), "quiet"),
    ),
  );
}

/** @param {Api.User} user */
function eraseOwn({ id, username, provider }) {
  const text = `${t("account.erase.own.text")} ${provider ? t("account.erase.own.return") : ""}`;
  return askToErase(username, text.trim(), async (signal) => {
    await changeSession(del(`/users/${id}`, { signal, slow: true }));
    navigate("/");
    toast(t("account.erase.own.done"));
  });
}
