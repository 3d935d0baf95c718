/** What an entrant fills in. */
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { ensureIdentity } from "../../core/session.js";
import { site } from "../../core/site.js";
import { captchaSender } from "../../ui/captcha.js";
import { field, form } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";

// Twice what the server keeps, and a small part of what a camera makes.
const PHOTO_SIDE = 1600;
const PHOTO_QUALITY = 0.9;

/** @param {import("../live-contest.js").LiveContest} live @param {() => void} onSent */
export function entryForm(live, onSent) {
  const photo = field({
    name: "photo",
    label: t("contest.enter.photo"),
    hint: t("contest.enter.photo.hint"),
    type: "file",
    accept: "image/*",
  });
  const category = h("div");
  const { privacy_url } = site;
  const sender = captchaSender(live.path, () => live.contest.captcha, live.signal);

  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit(values, signal) {
    const file = /** @type {HTMLInputElement} */ (photo.control).files?.[0];
    const body = { ...values, photo: file && (await shrink(file)) };
    await ensureIdentity();
    await sender.post(`${live.path}/submissions`, body, { signal, slow: true });
    element.reset();
    toast(t("contest.enter.sent"));
    onSent();
  }

  const element = form(
    { submit: t("contest.enter.send"), onSubmit },
    field({ name: "name", label: t("contest.enter.name"), maxlength: 200, required: true }),
    category,
    field({
      name: "occupation",
      label: t("contest.enter.text"),
      type: "textarea",
      rows: 4,
      maxlength: 1000,
    }),
    photo,
    field({
      name: "contact",
      label: t("contest.enter.contact"),
      hint: t("contest.enter.contact.hint"),
      maxlength: 200,
      required: true,
    }),
    field({ name: "consent", label: t("contest.enter.consent"), type: "checkbox", required: true }),
    privacy_url &&
      h(
        "p",
        null,
        h(
          "a",
          { href: privacy_url, target: "_blank", rel: "noopener" },
          t("contest.enter.privacy"),
        ),
      ),
  );
  element.addEventListener("focusin", sender.prepare, { once: true });
  live.onChange(() => {
    const listed = live.contest.submission_categories?.split("\n").filter(Boolean) ?? [];
    const names = listed.length ? listed : live.categories.map(({ name }) => name).filter(Boolean);
    const value = category.querySelector("select")?.value;
    category.hidden = !names.length;
    redraw(category, names, () => names.length > 0 && categoryChoice(names, value));
  });
  return element;
}

/** @param {string[]} names @param {string} [value] */
const categoryChoice = (names, value) =>
  field({
    name: "category",
    label: t("contest.category"),
    options: [["", ""], ...names.map((name) => /** @type {[string, string]} */ ([name, name]))],
    value,
    required: true,
  });

/** A photo as a small JPEG in base 64, so that it is sent quickly, and without the place where it was taken.
 * @param {File} file */
async function shrink(file) {
  const image = h("img", { src: await asDataUrl(file) });
  await image.decode().catch(() => Promise.reject({ code: "unsupported_image", field: "photo" }));
  const scale = Math.min(1, PHOTO_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) =>
    Math.ceil(side * scale),
  );
  const canvas = h("canvas", { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/jpeg", PHOTO_QUALITY).split(",")[1];
}

/** @param {File} file @returns {Promise<string>} */
const asDataUrl = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ""));
    reader.readAsDataURL(file);
  });
