/** The addresses to hand out: for the public, and for another site. */

import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { publicUrl } from "../../core/session.js";
import { apiUrl } from "../../sdk/api.js";
import { copyButton } from "../../ui/copy.js";
import { loopbackWarning } from "../../ui/loopback.js";
import { panel } from "../panel.js";

/** @typedef {import("./kind.js").EventConsole} EventConsole */

const SMALL = { class: "small" };

/** @param {EventConsole} live @param {HTMLElement[]} more The kind's own panels. */
export const sharePanels = (live, ...more) =>
  h("div", { class: "stack event-share" }, linkPanel(live), more, embedPanel(live));

/** @param {EventConsole} live */
function linkPanel({ kind, path }) {
  const address = publicUrl(path);
  const open = { class: "button small", href: path, target: "_blank" };
  const buttons = [copyButton(address, undefined, SMALL), h("a", open, t("event.share.view"))];
  return panel(
    t(`${kind.name}.share`),
    t("event.share.advice"),
    h(
      "div",
      { class: "event-address" },
      h("img", { src: apiUrl("/qr", { path }), alt: t("event.share.qr") }),
      h("p", null, h("code", null, address)),
      h("div", { class: "row" }, buttons),
    ),
    loopbackWarning(),
  );
}

/** @param {EventConsole} live */
function embedPanel(live) {
  const { kind, path } = live;
  const { query = "", height } = kind.embed;
  const src = publicUrl(`/embed${path}${query}`);
  const region = h("div", { class: "stack" });
  live.onChange(() => {
    const { title } = live.event;
    redraw(region, title, () => {
      const markup = h("iframe", { src, title, width: "100%", height }).outerHTML;
      const copy = copyButton(markup, t("event.share.embed.copy"), SMALL);
      return [h("code", null, markup), h("div", { class: "row" }, copy)];
    });
  });
  return panel(t("event.share.embed"), t(`${kind.name}.share.embed.advice`), region);
}
