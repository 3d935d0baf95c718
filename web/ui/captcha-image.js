import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { intentOf } from "../sdk/intent.js";
import { button, stop } from "./action.js";
import { formDialog } from "./dialog.js";
import { field } from "./form.js";
import { row } from "./parts.js";

/**
 * Asks for the digits in a picture, and sends them, until the server has no quarrel with them.
 * @param {() => Promise<{id: string, image: string}>} fetchPuzzle
 * @param {import("../sdk/captcha.js").Send} send
 * @param {AbortSignal} action The press that the request belongs to, and that Cancel stops.
 */
export async function ask(fetchPuzzle, send, action) {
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
  /** The request, unless its digits were wrong. @type {Promise<unknown> | undefined} */
  let sent;

  async function showAnother() {
    puzzle = await fetchPuzzle();
    picture.src = puzzle.image;
    digits.control.value = "";
    digits.control.focus();
  }

  /** Any other refusal is for the press to show. @param {Values} values */
  async function onSubmit(values) {
    // Chinese input methods may type full-width digits.
    const answer = `${puzzle.id}:${values.digits.normalize("NFKC").replace(/\s/g, "")}`;
    // A repeated press carries its first digits. Only their refusal shows that it was not counted.
    sent = send(answer).catch((error) => {
      if (error.code === "captcha_required" && intentOf(action)?.isResending) return send(answer);
      throw error;
    });
    const refusal = await sent.then(
      () => undefined,
      (error) => error,
    );
    if (refusal?.code !== "captcha_required") return;
    sent = undefined;
    await showAnother();
    throw { code: refusal.code, field: "digits" };
  }

  const shown = row(picture, button(t("captcha.another"), showAnother));
  const values = await formDialog({ title: t("captcha.title"), onSubmit }, shown, digits);
  if (!sent) throw new DOMException("The captcha was cancelled.", "AbortError");
  if (!values) stop(action);
  return sent;
}
