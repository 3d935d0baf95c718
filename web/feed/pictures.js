import { loadExtra } from "../core/areas.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/action.js";

/** @param {Api.Picture} picture */
export const image = ({ url, alt, width, height }) =>
  h("img", { loading: "lazy", src: url, alt: alt || t("feed.picture"), width, height });

/** A post's pictures. Each opens whole. @param {Api.Picture[]} pictures */
export const pictureGrid = (pictures) =>
  h(
    "div",
    { class: "feed-pictures", "data-count": pictures.length },
    pictures.map((picture, i) =>
      button(image(picture), async () =>
        (await loadExtra("feed/extra/viewer.js")).openViewer(pictures, i),
      ),
    ),
  );
