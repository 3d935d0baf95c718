/** The fields with which a site or an event gets its colour and its picture. */
import { h, setText } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { del, put } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { field } from "../../ui/form.js";

const SUGGESTED = ["#b3122b", "#d9560b", "#f2c230", "#0f6b4f", "#0b4f9e", "#6a2c91", "#1a1a1a"];

/** A colour as typed, in the API's spelling. It is "" for none, and undefined if it is no colour.
 * @param {string} text */
export function parseColor(text) {
  const digits = text.normalize("NFKC").trim().toLowerCase().replace(/^#/, "");
  if (/^[0-9a-f]{3}$/.test(digits)) return `#${digits.replace(/./g, "$&$&")}`;
  if (/^[0-9a-f]{6}$/.test(digits)) return `#${digits}`;
  return text.trim() ? undefined : "";
}

/** A colour to type, pick, or take from a few. @param {string} hint */
export function colorField(hint) {
  const attributes = { placeholder: "#b3122b", autocomplete: "off", spellcheck: "false" };
  const element = field({ name: "color", label: t("look.color"), hint, ...attributes });
  const { control } = element;
  /** @param {string} color */
  function choose(color) {
    control.value = color;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const picker = h("input", { type: "color", "aria-label": t("look.color.pick") });
  picker.addEventListener("input", () => choose(picker.value));
  const swatches = SUGGESTED.map((color) =>
    h("button", {
      type: "button",
      class: "look-swatch",
      "aria-label": color,
      style: { background: color },
      onclick: () => choose(color),
    }),
  );
  const none = h(
    "button",
    { type: "button", class: "quiet small", onclick: () => choose("") },
    t("look.color.none"),
  );
  const row = h("div", { class: "row look-color" });
  control.replaceWith(row);
  row.append(picker, control, h("div", { class: "row" }, swatches, none));

  function showTyped() {
    picker.value = parseColor(control.value) || "#ffffff";
  }
  return Object.assign(element, { showTyped });
}

/**
 * A picture that is saved as soon as it is chosen.
 * @param {"banner" | "logo"} name Ends its address in the API, and follows `look.` in its words.
 * @param {string} owner The path of the event, or of the site.
 * @param {(write: Promise<any>) => Promise<unknown>} showAnswer
 * @param {AbortSignal} signal The page's.
 */
export function pictureField(name, owner, showAnswer, signal) {
  const [path, label, hint] = [`${owner}/${name}`, t(`look.${name}`), t(`look.${name}.hint`)];
  const accept = "image/jpeg,image/png,image/webp,image/gif";
  const element = field({ name: "", label, hint, type: "file", accept });
  const control = /** @type {HTMLInputElement} */ (element.control);
  const problem = /** @type {Element} */ (element.querySelector(".error"));
  const progress = h("p", { class: "hint", role: "status" });
  /** @type {Run} */
  const remove = (signal) => showAnswer(del(path, { signal }));
  const removeButton = button(t(`look.${name}.remove`), remove, { class: "small" });
  problem.setAttribute("role", "alert");
  control.addEventListener("change", async () => {
    const [file] = control.files ?? [];
    if (!file) return;
    setText(problem, "");
    setText(progress, t("look.uploading"));
    try {
      await showAnswer(put(path, file, { signal }));
      setText(progress, t("console.saved"));
    } catch (error) {
      setText(progress, "");
      setText(problem, errorText(error));
    }
    control.value = "";
  });
  element.append(progress, h("div", null, removeButton));

  /** @param {unknown} picture The one that it has, if any. */
  function show(picture) {
    removeButton.hidden = !picture;
  }
  return Object.assign(element, { show });
}
