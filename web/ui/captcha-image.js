import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "./action.js";
import { formDialog } from "./dialog.js";
import { field } from "./form.js";

/**
 * Asks for the digits in a picture.
 * @param {() => Promise<{id: string, image: string}>} fetchPuzzle
 */
export async function ask(fetchPuzzle) {
  let puzzle = await fetchPuzzle();
  const picture = h("img", { class: "captcha", src: puzzle.image, alt: t("captcha.image") });
  const digits = field({
    name: "digits",
    label: t("captcha.digits"),
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    autofocus: true,
  });
  const another = button(t("captcha.another"), async () => {
    puzzle = await fetchPuzzle();
    picture.src = puzzle.image;
    digits.control.value = "";
    digits.control.focus();
  });
  const shown = h("div", { class: "row" }, picture, another);
  const values = await formDialog({ title: t("captcha.title") }, shown, digits);
  if (!values) throw new DOMException("The captcha was cancelled.", "AbortError");
  // Chinese input methods may type full-width digits.
  return `${puzzle.id}:${values.digits.normalize("NFKC").replace(/\s/g, "")}`;
}
