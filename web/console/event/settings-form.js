/** The one form for a new event and for its settings, drawn from its kind's list of them. */
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { field, form, formValues } from "../../ui/form.js";
import { withCode } from "../../ui/inline-text.js";
import { callout } from "../../ui/parts.js";
import { scheduleFields } from "../schedule.js";
import { settingsOf, wordsOf } from "./kind.js";

/** @import { Kind, Setting, SettingField, SettingGroup } from "./kind.js" */

/** @type {Setting} */
const TITLE = {
  name: "title",
  initial: "",
  attributes: { maxlength: 200, required: true, autocomplete: "off" },
};

/**
 * @param {Kind} kind
 * @param {Values | undefined} saved Nothing, for a new event.
 * @param {(settings: Values, signal: AbortSignal) => unknown} save
 * @param {SettingGroup} [only] Leaves out all else.
 */
export function settingsForm(kind, saved, save, only) {
  const fields = (only?.settings ?? [TITLE, ...settingsOf(kind)])
    .filter(({ onlyWhenNew }) => !(saved && onlyWhenNew))
    .map((setting) => ({
      setting,
      element: disableLacking(
        settingField(kind, setting, saved?.[setting.name] ?? setting.initial),
        setting,
      ),
      warning: h("div", { role: "status" }),
    }));
  const schedule = only ? undefined : scheduleFields(saved);

  /** @param {SettingGroup} group */
  function card({ name, settings }) {
    const own = fields.filter(({ setting }) => settings.includes(setting));
    const grid = h(
      "div",
      { class: "grid event-fields" },
      own.map(({ element }) => element),
    );
    const legend = name && h("legend", null, t(`${kind.name}.group.${name}`));
    return h("div", { class: "card" }, legend ? h("fieldset", null, legend, grid) : grid);
  }

  /** @param {Values} values @param {AbortSignal} signal */
  function onSubmit(values, signal) {
    for (const { setting, element } of fields)
      if (element.read) values[setting.name] = element.read();
    return save({ ...values, ...schedule?.read() }, signal);
  }

  /** Shows what depends on the choices. */
  function update() {
    const values = formValues(whole);
    for (const { setting, element, warning } of fields) {
      const { name, type, options, shown } = setting;
      if (shown) element.hidden = !shown(values);
      const text = setting.warning?.(values);
      redraw(warning, text, () => text && callout("warn", text));
      if (!options || type === "radio") continue;
      element.querySelector(".hint")?.replaceChildren(wordsOf(kind, setting, "hint", values[name]));
    }
  }

  const whole = form(
    { submit: saved ? t("console.save") : t("event.create"), onSubmit },
    schedule && h("div", { class: "card stack" }, fields[0].element, schedule),
    (only ? [only] : kind.settings).map(card),
  );
  for (const { setting, element, warning } of fields) {
    if (setting.warning) element.append(warning);
    element.addEventListener("change", () => {
      for (const [name, value] of Object.entries(setting.implies?.(formValues(whole)) || {}))
        Object(whole.elements.namedItem(name)).value = value;
      update();
    });
  }
  update();
  return whole;
}

/** Disables the options that this site cannot offer, unless they are chosen, and says what they need.
 * @param {SettingField} element @param {Setting} setting */
function disableLacking(element, { needs }) {
  for (const option of element.querySelectorAll("option, input[type=radio]")) {
    const lack = needs?.(Object(option).value);
    if (!lack) continue;
    option.toggleAttribute("disabled", !option.matches(":checked"));
    (option.closest("label") ?? element).append(h("span", { class: "hint" }, withCode(lack)));
  }
  return element;
}

/** @param {Kind} kind @param {Setting} setting @param {any} value
 * @returns {SettingField} */
function settingField(kind, setting, value) {
  const { name, type, options, attributes, draw } = setting;
  const label = wordsOf(kind, setting, "setting");
  /** @param {string} option */
  const labelOf = (option) => wordsOf(kind, setting, "option", option);
  if (!options) {
    const about = { name, label, type, hint: wordsOf(kind, setting, "hint"), ...attributes };
    const element = draw?.(about, value) ?? field({ ...about, value });
    if (type === "textarea" || type === "checkbox") element.classList.add("event-wide");
    return element;
  }
  if (type !== "radio")
    return field({ name, label, value, options: options.map((one) => [one, labelOf(one)]) });
  const choices = options.map((option) =>
    h(
      "label",
      { class: "event-choice" },
      h("input", { type, name, value: option, checked: option === value }),
      h("b", null, labelOf(option)),
      h("span", { class: "hint" }, wordsOf(kind, setting, "hint", option)),
    ),
  );
  const legend = h("legend", null, label);
  return h("fieldset", { class: "event-choices event-wide" }, legend, h("div", null, choices));
}
