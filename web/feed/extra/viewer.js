import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { openDialog } from "../../ui/dialog.js";
import { row } from "../../ui/parts.js";
import { image } from "../pictures.js";

/** Shows pictures whole, one at a time.
 * @param {Api.Picture[]} pictures @param {number} shown */
export function openViewer(pictures, shown) {
  const count = pictures.length;
  const figure = h("figure");
  const place = h("span", { class: "numeric", role: "status" });
  /** @param {number} step */
  function turn(step) {
    shown = (shown + step + count) % count;
    const { alt } = pictures[shown];
    const caption = alt && h("figcaption", { dir: "auto", "aria-hidden": true }, alt);
    fill(figure, image(pictures[shown]), caption);
    fill(place, `${shown + 1} / ${count}`);
  }
  /** @param {string} sign @param {string} label @param {() => void} onclick */
  const control = (sign, label, onclick) =>
    h("button", { type: "button", class: "quiet", "aria-label": label, onclick }, sign);

  turn(0);
  const dialog = openDialog(
    t("feed.picture"),
    row(
      count > 1 && [
        control("‹", t("feed.picture.previous"), () => turn(-1)),
        place,
        control("›", t("feed.picture.next"), () => turn(1)),
      ],
      control("×", t("ui.close"), () => dialog.close()),
    ),
    figure,
  );
  dialog.className = "feed-viewer";
  dialog.dataset.theme = "dark";
  dialog.querySelector("h2")?.classList.add("sr-only");
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") turn(key === "ArrowLeft" ? -1 : 1);
  });
}
