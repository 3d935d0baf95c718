/** A form beside its preview. It follows other operators' changes, except in the fields that have been edited here. */
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { form, formValues } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { parseColor } from "./fields.js";

/**
 * `show` takes what is saved.
 * @param {object} options
 * @param {(changed: Values, signal: AbortSignal) => Promise<unknown>} options.save
 * @param {(values: Values) => void} options.onDraft Given what is saved, with the edits laid over it.
 * @param {HTMLElement} options.preview
 * @param {HTMLElement[]} fields
 */
export function lookEditor({ save, onDraft, preview }, ...fields) {
  /** @type {Values} */
  let saved = {};
  /** @type {Set<string>} */
  const edited = new Set();
  const element = form({ submit: t("console.save"), onSubmit }, ...fields);

  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit(values, signal) {
    const sent = { ...values, color: parseColor(values.color) ?? values.color };
    await save(Object.fromEntries(Object.entries(sent).filter(([n]) => edited.has(n))), signal);
    const now = formValues(element);
    for (const name of edited) if (now[name] === values[name]) edited.delete(name);
    show(saved);
    toast(t("console.saved"));
  }

  function draft() {
    const values = formValues(element);
    for (const field of fields) Object(field).showTyped?.();
    onDraft({ ...saved, ...values, color: parseColor(values.color) ?? saved.color });
  }

  /** @param {Values} latest */
  function show(latest) {
    saved = latest;
    for (const name of Object.keys(formValues(element)).filter((name) => !edited.has(name))) {
      const control = /** @type {HTMLInputElement} */ (element.elements.namedItem(name));
      if (control.type === "checkbox") control.checked = saved[name];
      else if (control.value !== saved[name]) control.value = saved[name];
    }
    draft();
  }

  element.addEventListener("input", ({ target }) => {
    if (Object(target).name) edited.add(Object(target).name);
    draft();
  });
  return Object.assign(h("div", { class: "look-editor" }, element, preview), { show });
}
