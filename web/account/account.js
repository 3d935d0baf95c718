/** The user's own page: their name, password and data, and logging out. */

import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate, reload } from "../core/router.js";
import { changeSession, refreshSession, session } from "../core/session.js";
import { site } from "../core/site.js";
import { del, put } from "../sdk/api.js";
import { button } from "../ui/action.js";
import { confirmDialog } from "../ui/dialog.js";
import { form } from "../ui/form.js";
import { toast } from "../ui/notify.js";
import { muted, panel, row } from "../ui/parts.js";
import { dataSection } from "./data.js";
import { newPasswordField, passwordField, usernameField } from "./fields.js";
import { roleBadge } from "./roles.js";

/** @param {Page} page */
export default function account({ root, setTitle }) {
  const user = /** @type {Api.User} */ (session.user);
  setTitle(t("account.title"));
  fill(
    root,
    h(
      "div",
      { class: "narrow stack" },
      identity(user),
      devicesSection(),
      !user.provider && [passwordSection(user), nameSection(user)],
      dataSection("h2"),
    ),
  );
}

/** @param {Api.User} user */
function identity({ id, username, role, provider }) {
  const initial = [...username][0]?.toUpperCase();
  const profile = site.feed && h("a", { href: `/people/${id}` }, t("account.profile"));
  const about = provider
    ? muted(t(`account.external.${provider}`))
    : h("p", { class: "row" }, roleBadge(role), profile);
  return h(
    "header",
    { class: "line account-identity" },
    h("span", { class: "account-initial", "aria-hidden": true }, initial),
    h("div", null, h("h1", null, username), about),
  );
}

/** @param {Api.User} user */
function passwordSection({ username }) {
  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit(values, signal) {
    await changeSession(put("/password", values, { signal })).catch((error) => {
      if (error.code === "wrong_current_password") error.field = "current_password";
      throw error;
    });
    fields.reset();
    toast(t("account.change.done"));
  }
  const fields = form(
    { submit: t("account.change"), onSubmit },
    // Tells a password manager which of its entries to update.
    h("input", { autocomplete: "username", value: username, hidden: true }),
    passwordField({ name: "current_password", label: t("account.password.current") }),
    newPasswordField({ label: t("account.password.new") }),
  );
  return panel(t("account.change"), t("account.change.text"), fields);
}

/** @param {Api.User} user */
function nameSection({ username }) {
  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit(values, signal) {
    await put("/username", values, { signal }).catch((error) => {
      if (error.code === "username_taken") error.field = "username";
      throw error;
    });
    await refreshSession();
    await reload();
    toast(t("account.rename.done", { name: session.user?.username ?? "" }));
  }
  const name = usernameField({ label: t("account.rename.new"), value: username });
  return panel(
    t("account.rename"),
    t("account.rename.text"),
    form({ submit: t("account.rename"), onSubmit }, name),
  );
}

function devicesSection() {
  /** @param {string} path @param {AbortSignal} signal */
  async function logOut(path, signal) {
    // A repeat after a lost answer finds the session gone, which is what was wanted.
    const ending = del(path, { signal }).catch((error) => {
      if (error.code !== "unauthenticated") throw error;
    });
    await changeSession(ending);
    navigate("/");
    toast(t("account.logout.done"));
  }
  const everywhere = t("account.logout.all");
  const confirmEverywhere = () =>
    confirmDialog({
      title: everywhere,
      text: t("account.logout.all.text"),
      submit: everywhere,
      danger: true,
      onSubmit: (_, signal) => logOut("/sessions", signal),
    });
  return panel(
    t("account.devices"),
    t("account.devices.text"),
    row(
      button(t("account.logout"), (signal) => logOut("/sessions/current", signal)),
      button(everywhere, confirmEverywhere, { class: "danger" }),
    ),
  );
}
