/** Forms with labelled fields, which show each refusal beside its cause. */
import { fill, h, uniqueId } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { press } from "./action.js";
import { isComposing } from "./keys.js";
import { refusal } from "./notify.js";
import { row } from "./parts.js";
import { absorbSecondTap } from "./taps.js";

/**
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control
 * @typedef {Record<string, any>} Values
 *
 * @typedef {object} Field Any other property becomes an attribute of the control.
 * @property {string} name The API's name for it.
 * @property {string} label
 * @property {string} [type] An input's type, or "textarea".
 * @property {string | number | boolean | null} [value]
 * @property {string} [hint]
 * @property {[value: string, label: string][]} [options] Makes it a select.
 */

/**
 * @param {Field & Record<string, unknown>} field
 * @returns {HTMLElement & {control: Control}}
 */
export function field({ label, type = "text", value, hint, options, ...attributes }) {
  const id = uniqueId();
  const common = { id, "aria-describedby": `${id}-hint ${id}-error`, ...attributes };
  const choices = options?.map(([value, text]) => h("option", { value }, text));
  /** @type {Control} */
  let control;
  if (choices) control = h("select", common, choices);
  else if (type === "textarea") control = h("textarea", common);
  else control = h("input", { type, checked: value === true, ...common });
  if (value != null && type !== "checkbox") control.value = String(value);
  const element = h(
    "div",
    { class: type === "checkbox" ? "field check" : "field" },
    h("label", { for: id }, label),
    control,
    h("p", { class: "hint", id: `${id}-hint` }, hint),
    h("p", { class: "error", id: `${id}-error` }),
  );
  return Object.assign(element, { control });
}

/**
 * @param {object} options
 * @param {string} options.submit The button's label.
 * @param {(values: Values, signal: AbortSignal) => unknown} options.onSubmit An action. What it
 *   throws is shown.
 * @param {Child} [options.actions] More buttons.
 * @param {boolean} [options.danger]
 * @param {() => unknown} [options.about] As for any action.
 * @param {Child[]} children
 */
export function form({ submit, onSubmit, actions, danger, about }, ...children) {
  const problem = h("p", { class: "error", role: "alert" });
  const send = h(
    "button",
    { class: danger ? "danger" : "primary", onclick: absorbSecondTap },
    submit,
  );
  const footer = row(send, actions);
  const element = h("form", { class: "form", novalidate: true }, ...children, problem, footer);

  /** @param {unknown} error */
  function refuse(error) {
    const cause = controls(element).find(({ name }) => name === Object(error).field);
    if (cause && mark(cause, errorText(error))) cause.focus();
    else fill(problem, refusal(error));
  }

  element.addEventListener("keydown", (event) => {
    const wouldSubmit = event.key === "Enter" && event.target instanceof HTMLInputElement;
    if (wouldSubmit && isComposing(event)) event.preventDefault();
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    problem.textContent = "";
    // A grey button gives its reason, whatever has been typed.
    if (!send.matches("[aria-disabled=true]") && !validate(element)) return;
    press(send, (signal) => onSubmit(formValues(element), signal), { onError: refuse, about });
  });
  return Object.assign(element, { send });
}

/**
 * Each named control's value: a boolean for a checkbox, a number or null for a number, else text.
 * @param {HTMLElement} form
 * @returns {Values}
 */
export function formValues(form) {
  /** @type {Values} */
  const values = {};
  for (const control of controls(form)) {
    const { name, type, value } = control;
    const checked = "checked" in control && control.checked;
    if (!name || (type === "radio" && !checked)) continue;
    if (type === "checkbox") values[name] = checked;
    else if (type === "number") values[name] = value === "" ? null : Number(value);
    else values[name] = value;
  }
  return values;
}

/** @param {HTMLElement} form @returns {Control[]} */
const controls = (form) => [
  .../** @type {NodeListOf<Control>} */ (
    form.querySelectorAll("input:enabled, select:enabled, textarea:enabled")
  ),
];

/** @param {HTMLFormElement} form */
function validate(form) {
  for (const control of controls(form)) {
    mark(control, control.validity.valueMissing ? t("ui.required") : control.validationMessage);
  }
  const invalid = controls(form).find((control) => !control.validity.valid);
  invalid?.focus();
  return !invalid;
}

/** Shows or clears a control's problem, and tells whether it has a place for one.
 * @param {Control} control @param {string} problem */
function mark(control, problem) {
  control.setAttribute("aria-invalid", String(Boolean(problem)));
  const place = control.closest(".field")?.querySelector(".error");
  if (place) place.textContent = problem;
  return Boolean(place);
}
