/** "Who may take part": the settings that every kind of event has for it, and their step. */
import { locale, t } from "../../core/i18n.js";
import { session } from "../../core/session.js";
import { field } from "../../ui/form.js";

/** @import { EventConsole, Kind, Setting, SettingGroup, Step } from "./kind.js" */

const GROUP = "admission";
const WHO = ["guests", "accounts", "sso", "email", "codes", "roster"];

/** @param {string} who */
const needs = (who) =>
  (who === "sso" || who === "email") && !session.logins[who] && t(`event.needs.${who}`);

/** @param {string[]} domains */
const listed = (domains) => new Intl.ListFormat(locale).format(domains);

/**
 * The first of a kind's groups of settings.
 * @param {Setting} who The kind's own name for the choice, and the initial one.
 * @param {Setting[]} more The kind's other settings against scripts, such as its captcha.
 * @returns {SettingGroup}
 */
export function admissionGroup(who, ...more) {
  /** @type {Setting} */
  const domains = {
    name: "email_domains",
    shared: "email_domains",
    initial: [],
    attributes: { autocapitalize: "off", autocomplete: "off", spellcheck: "false" },
    draw: domainsField,
    shown: (values) => values[who.name] === "email",
    describe: (list) =>
      list.length ? t("event.domains", { domains: listed(list) }) : t("event.domains.any"),
  };
  return {
    id: GROUP,
    settings: [{ ...who, shared: "who", type: "radio", options: WHO, needs }, domains, ...more],
  };
}

/** @param {string[]} options The first is the initial one. @returns {Setting} */
export const captchaSetting = (options) => ({
  name: "captcha",
  initial: options[0],
  options,
  needs: (option) => option === "hosted" && !session.captcha_provider && t("event.captcha.needs"),
});

/** @param {Kind} kind */
export const admissionOf = (kind) =>
  /** @type {SettingGroup} */ (kind.settings.find(({ id }) => id === GROUP));

/** It is done from the start, unless the site no longer has the login that was chosen.
 * @param {EventConsole} live @returns {Step} */
export function admissionStep({ kind, event }) {
  const [choice, domains] = admissionOf(kind).settings;
  const who = Object(event)[choice.name];
  const said = t("event.step.admission.done", {
    who: t(`event.option.who.${who}`),
    effect:
      who === "email"
        ? (domains.describe?.(Object(event).email_domains) ?? "")
        : t(`event.hint.who.${who}`),
  });
  return { name: GROUP, shared: true, done: !needs(who) && said };
}

/** @param {import("../../ui/form.js").Field} about @param {string[]} saved */
function domainsField(about, saved) {
  const element = field({ ...about, value: saved.join(", ") });
  const typed = () => element.control.value.split(/[\s,;，；、]+/).filter(Boolean);
  // What cannot be seen cannot be corrected, so it is not sent.
  return Object.assign(element, { read: () => (element.hidden ? saved : typed()) });
}
