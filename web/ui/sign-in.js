/** Showing a code to an event: alone, or with an id from its roster. */

import { takeFromFragment } from "../core/frame.js";
import { t } from "../core/i18n.js";
import { changeSession, session } from "../core/session.js";
import { del } from "../sdk/api.js";
import { abandonActions } from "./action.js";
import { field } from "./form.js";
import { ssoButton } from "./login-prompt.js";
import { toastError } from "./notify.js";
import { callout, muted } from "./parts.js";

const otherTabs = new BroadcastChannel("entries");
otherTabs.onmessage = ({ data: path }) => {
  if (`${location.pathname}/`.startsWith(`${path}/`)) abandonActions();
};

/** Stops what an event's last person still has under way, in each of its tabs.
 * @param {string} path The event's. @param {AbortSignal} [kept] */
function changePerson(path, kept) {
  abandonActions(kept);
  otherTabs.postMessage(path);
}

/** @param {string} who An event's `voters` or `entry`. */
export const needsCode = (who) => who === "codes" || who === "roster";

/**
 * What to ask, for a dialog or a form. The fields are those of `POST …/entries`.
 * @param {string} who
 * @param {string} [codeLabel] What this kind of event calls a code that stands alone.
 */
export function signInQuestion(who, codeLabel = t("signIn.code")) {
  const exact = { required: true, autocomplete: "off", spellcheck: "false" };
  const code = { name: "code", class: "typed-code", autocapitalize: "characters", ...exact };
  const way = who === "roster" && session.logins.sso_button ? "login" : who;
  return {
    title: t(`signIn.${way}.title`),
    text: t(`signIn.${way}.advice`),
    submit: t(`signIn.${who}.submit`),
    fields:
      who === "roster"
        ? [
            ...loginInstead(),
            field({ name: "person", label: t("signIn.person"), autocapitalize: "off", ...exact }),
            field({ ...code, label: t("signIn.code") }),
          ]
        : [field({ ...code, label: codeLabel })],
  };
}

/** Whether a roster may know this visitor by the organiser's own login, with no code. @param {string} who */
export const mayBeRecognised = (who) => who === "roster" && session.user?.provider === "sso";

function loginInstead() {
  const name = session.user?.username ?? "";
  if (mayBeRecognised("roster")) return [callout("", t("signIn.unlisted", { name }))];
  const button = ssoButton();
  return button ? [button, muted(t("signIn.orCode"))] : [];
}

/** Ends the login too if the roster would otherwise recognise it again at once.
 * @param {string} path The event's. @param {string} who @param {AbortSignal} signal */
export async function signOut(path, who, signal) {
  changePerson(path, signal);
  await del(`${path}/entries/current`, { signal });
  if (mayBeRecognised(who)) await changeSession(del("/sessions/current", { signal }));
}

/** Shows the event each code that comes in the address, now and when another is scanned.
 * @param {string} who @param {(shown: {code: string}, signal: AbortSignal) => Promise<unknown>} enter
 * @param {AbortSignal} signal */
export function enterByLink(who, enter, signal) {
  function take() {
    const code = takeFromFragment("code");
    if (!code || who !== "codes") return;
    changePerson(location.pathname);
    return enter({ code }, signal).catch(toastError);
  }
  addEventListener("hashchange", take, { signal });
  return take();
}
