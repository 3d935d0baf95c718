/** The settings of a rush, new or not. */
import { scheduleFields } from "../../console/schedule.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { field, form, formValues } from "../../ui/form.js";
import { spanField } from "./span-field.js";

/** @typedef {import("../board.js").Rush} Rush */

const DEFAULTS = {
  title: "",
  entry: "accounts",
  captcha: "none",
  confirm: "deposit",
  review: false,
  hold_seconds: 900,
  wait_seconds: 1800,
  review_seconds: 300,
  premium_pattern: "[68]",
  payment_instructions: "",
};

/**
 * @param {string} submit
 * @param {(settings: object, signal: AbortSignal) => unknown} save
 * @param {Rush} [rush]
 */
export function settingsForm(submit, save, rush) {
  const saved = rush ?? DEFAULTS;
  /** @param {keyof typeof DEFAULTS} name */
  const about = (name) => ({ name, label: t(`rush.set.${name}`), hint: t(`rush.hint.${name}`) });
  /** @param {keyof typeof DEFAULTS} name @param {object} more */
  const setting = (name, more) => field({ ...about(name), value: saved[name], ...more });
  /** @param {"hold_seconds" | "wait_seconds" | "review_seconds"} name */
  const span = (name) => spanField(about(name), saved[name]);

  const schedule = scheduleFields(rush);
  const [hold, wait, lease] = [span("hold_seconds"), span("wait_seconds"), span("review_seconds")];
  const kinds = ["none", "pow", "image"].map((kind) => [kind, t(`rush.captcha.${kind}`)]);
  const captcha = setting("captcha", { options: kinds });
  const entry = choices("entry", ["accounts", "guests", "roster"], saved.entry);
  const warning = h("div", { role: "status" });
  entry.append(warning);

  /** @param {string} who */
  function warn(who) {
    const text = h("p", { class: "callout warn" }, t("rush.entry.warning"));
    warning.replaceChildren(...(who === "guests" ? [text] : []));
  }
  warn(saved.entry);
  entry.addEventListener("change", () => {
    const who = formValues(entry).entry;
    warn(who);
    if (who === "guests" && captcha.control.value === "none") captcha.control.value = "pow";
  });

  const confirm = choices("confirm", ["deposit", "holder"], saved.confirm);
  const payment = setting("payment_instructions", { type: "textarea", rows: 3, maxlength: 1000 });
  payment.hidden = saved.confirm !== "deposit";
  confirm.addEventListener("change", () => {
    payment.hidden = formValues(confirm).confirm !== "deposit";
  });

  /** @param {import("../../ui/form.js").Values} values @param {AbortSignal} signal */
  const onSubmit = (values, signal) =>
    save(
      {
        ...values,
        ...schedule.read(),
        hold_seconds: hold.read(),
        wait_seconds: wait.read(),
        review_seconds: lease.read(),
      },
      signal,
    );

  const pattern = setting("premium_pattern", { maxlength: 200, spellcheck: "false" });
  return form(
    { submit, onSubmit },
    card(setting("title", { required: true, autocomplete: "off" }), schedule),
    card(entry, grid(captcha)),
    card(confirm, payment, grid(hold), setting("review", { type: "checkbox" })),
    card(h("h2", { class: "rush-legend" }, t("rush.set.more")), grid(pattern, wait, lease)),
  );
}

/** @param {HTMLElement[]} children */
const card = (...children) => h("div", { class: "card stack" }, children);

/** @param {HTMLElement[]} children */
const grid = (...children) => h("div", { class: "grid rush-fields" }, children);

/** Radio buttons, each with its consequence. @param {string} name @param {string[]} values @param {string} chosen */
function choices(name, values, chosen) {
  const options = values.map((value) =>
    h(
      "label",
      { class: "rush-choice" },
      h("input", { type: "radio", name, value, checked: value === chosen }),
      h("b", null, t(`rush.${name}.${value}`)),
      h("span", { class: "hint" }, t(`rush.${name}.${value}.hint`)),
    ),
  );
  const legend = h("legend", null, t(`rush.set.${name}`));
  return h("fieldset", { class: "rush-choices" }, legend, h("div", null, options));
}
