/** A candidate's poster, to save and share. */
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { isNamed, pageColor, site } from "../../core/site.js";
import { apiUrl } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { openDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";
import { hint, row } from "../../ui/parts.js";
import { drawPoster } from "./poster-art.js";

const IMAGE_PATIENCE_MS = 8000;
const TYPE = "image/jpeg";

/** Resolves with nothing if it cannot be had.
 * @param {string} src @param {"anonymous"} [crossorigin]
 * @returns {Promise<HTMLImageElement | undefined>} */
const load = (src, crossorigin) =>
  new Promise((resolve) => {
    const image = h("img", { crossorigin, referrerpolicy: "no-referrer" });
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
    setTimeout(resolve, src ? IMAGE_PATIENCE_MS : 0);
    if (src) image.src = src;
  });

/** Another site's photo can always be shown, but saved only if that site allows it. @param {string} src */
async function loadPhoto(src) {
  const allowed = await load(src, "anonymous");
  const photo = allowed ?? (await load(src));
  return { photo, isSavable: photo === allowed };
}

/** @param {string} path */
async function readQR(path) {
  const answer = await fetch(apiUrl("/qr", { path })).catch(() => undefined);
  return answer?.ok ? answer.text() : "";
}

/** @param {import("../live-contest.js").LiveContest} live @param {Api.Candidate} candidate */
export async function openPoster({ contest, path, signal }, candidate) {
  const [{ photo, isSavable }, logo, qr] = await Promise.all([
    loadPhoto(candidate.photo_url),
    load(site.logo),
    readQR(`${path}/candidates/${candidate.id}`),
  ]);
  if (signal.aborted) return;
  if (!qr) return toast(t("contest.poster.failed"), "bad");
  const number = t("contest.number", { number: String(candidate.number) });
  const poster = {
    candidate,
    number,
    qr,
    logo,
    logoIsPale: site.logo_is_pale,
    color: pageColor(),
    siteName: isNamed() ? site.name : "",
    title: contest.title,
    invitation: t(contest.state === "closed" ? "contest.scan.closed" : "contest.poster.scan"),
  };
  const canvas = drawPoster({ ...poster, photo: isSavable ? photo : undefined });
  // A chat app's browser downloads nothing, and saves a pressed image only if it has a data URL.
  const src = canvas.toDataURL(TYPE, 0.9);
  const label = t("contest.poster.of", { name: candidate.name, number });
  const picture = isSavable ? h("img", { src, alt: label }) : drawPoster({ ...poster, photo });
  if (!isSavable) picture.setAttribute("role", "img");
  if (!isSavable) picture.setAttribute("aria-label", label);

  const download = `${candidate.number}-${candidate.name}.jpg`;
  const save = isSavable ? t("contest.poster.save") : t("contest.poster.save.plain");
  const share = isSavable && (await shareButton(canvas, download));
  const dialog = openDialog(
    t("contest.poster"),
    picture,
    hint(isSavable ? t("contest.poster.hold") : t("contest.poster.screenshot")),
    row(
      h("a", { class: isSavable ? "button primary" : "button", href: src, download }, save),
      share,
      button(t("ui.close"), () => dialog.close(), { class: "quiet" }),
    ),
  );
  dialog.classList.add("contest-poster");
}

/** Only where the browser can hand a picture to another app.
 * @param {HTMLCanvasElement} canvas @param {string} name */
async function shareButton(canvas, name) {
  if (!("canShare" in navigator)) return false;
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, TYPE, 0.9));
  const files = [new File([blob], name, { type: TYPE })];
  return (
    navigator.canShare({ files }) && button(t("contest.share"), () => navigator.share({ files }))
  );
}
