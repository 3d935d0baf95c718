import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "./action.js";
import { toast } from "./notify.js";

/**
 * A button that copies a link, or other text.
 * @param {string} text
 * @param {string} [label]
 * @param {Attributes} [attributes]
 */
export function copyButton(text, label = t("ui.copy"), attributes) {
  const element = button(label, () => copy(text, element), attributes);
  return element;
}

/** Copies by selection, because plain-http origins have no `navigator.clipboard`.
 * @param {string} text @param {HTMLElement} pressed */
function copy(text, pressed) {
  const holder = h("textarea", { class: "sr-only", readonly: true }, text);
  // Beside the button, since an open dialog makes the rest of the page inert.
  pressed.after(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  pressed.focus();
  if (copied) toast(t("ui.copied"));
  else window.prompt(t("ui.copy.byHand"), text);
}
