/** The user's own page: the password, and logging out. */
import { del, put } from "../core/api.js";
import { watch } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { refreshSession, session } from "../core/session.js";
import { confirmDialog } from "../ui/dialog.js";
import { form } from "../ui/form.js";
import { toast } from "../ui/notify.js";
import { button } from "../ui/press.js";
import { newPasswordField, passwordField } from "./fields.js";
import { roleBadge } from "./roles.js";

/**
 * @typedef {import("../core/session.js").User} User
 * @typedef {(request: () => Promise<unknown>) => Promise<unknown>} EndSession
 */

/** @param {import("../core/router.js").Page} page */
export default function account({ root, signal, setTitle }) {
  const user = /** @type {User} */ (session.user);
  const endSession = followSession(signal);
  setTitle(t("account.title"));
  fill(
    root,
    h(
      "div",
      { class: "narrow stack" },
      identity(user),
      devicesSection(endSession),
      passwordSection(user, endSession),
    ),
  );
}

/**
 * Follows the session, whose end tells the page that it was logged out from elsewhere. Returns
 * a function that sends the page's own requests to end the session, without that alarm.
 * @param {AbortSignal} signal
 * @returns {EndSession}
 */
function followSession(signal) {
  let following = new AbortController();
  const follow = () => watch("session", () => {}, following.signal);
  signal.addEventListener("abort", () => following.abort());
  follow();
  return async (request) => {
    following.abort();
    try {
      return await request();
    } finally {
      following = new AbortController();
      if (!signal.aborted) follow();
    }
  };
}

/** @param {User} user */
function identity({ id, username, role }) {
  const initial = [...username][0]?.toUpperCase();
  const profile = h("a", { href: `/people/${id}` }, t("account.profile"));
  return h(
    "header",
    { class: "account-identity" },
    h("span", { class: "account-initial", "aria-hidden": true }, initial),
    h("div", null, h("h1", null, username), h("p", { class: "row" }, roleBadge(role), profile)),
  );
}

/** @param {User} user @param {EndSession} endSession */
function passwordSection({ username }, endSession) {
  /** @param {import("../ui/form.js").Values} values @param {HTMLFormElement} element */
  async function onSubmit(values, element) {
    await endSession(() => put("/password", values)).catch((error) => {
      if (error.code === "wrong_current_password") error.field = "current_password";
      throw error;
    });
    element.reset();
    toast(t("account.change.done"));
  }
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, t("account.change")),
    h("p", { class: "muted" }, t("account.change.text")),
    form(
      { submit: t("account.change"), onSubmit },
      // Tells a password manager which of its entries to update.
      h("input", { autocomplete: "username", value: username, hidden: true }),
      passwordField({ name: "current_password", label: t("account.password.current") }),
      newPasswordField({ label: t("account.password.new") }),
    ),
  );
}

/** @param {EndSession} endSession */
function devicesSection(endSession) {
  /** @param {string} path */
  const logOut = (path) =>
    endSession(async () => {
      await del(path).finally(refreshSession);
      navigate("/");
      toast(t("account.logout.done"));
    });
  const everywhere = t("account.logout.all");
  const confirmEverywhere = () =>
    confirmDialog({
      title: everywhere,
      text: t("account.logout.all.text"),
      submit: everywhere,
      danger: true,
      onSubmit: () => logOut("/sessions"),
    });
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, t("account.devices")),
    h("p", { class: "muted" }, t("account.devices.text")),
    h(
      "div",
      { class: "row" },
      button(t("account.logout"), () => logOut("/sessions/current")),
      button(everywhere, confirmEverywhere, { class: "danger" }),
    ),
  );
}
