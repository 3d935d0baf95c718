/** The addresses to hand out: for the public, and for another site. */

import { fill, h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { hasRole, publicUrl } from "../../core/session.js";
import { onSite, site } from "../../core/site.js";
import { copyButton } from "../../ui/copy.js";
import { withCode } from "../../ui/inline-text.js";
import { loopbackWarning } from "../../ui/loopback.js";
import { panel, row, stack } from "../../ui/parts.js";
import { qrCode } from "../../ui/projector.js";
import { newTabButton } from "../parts.js";

/** @import { EventConsole } from "./kind.js" */

const SMALL = { class: "small" };
const IN_PLACE_HEIGHT = 720;

/** @param {EventConsole} live @param {HTMLElement[]} more The kind's own panels. */
export const sharePanels = (live, ...more) =>
  h("div", { class: "stack event-share" }, linkPanel(live), more, embedPanel(live));

/** For a kind that has a page for a hall. @param {EventConsole} live @param {string} advice */
export function projectorPanel({ path }, advice) {
  const open = newTabButton(`${path}/board`, t("event.share.projector.open"));
  return panel(t("event.share.projector"), withCode(advice), row(open));
}

/** @param {EventConsole} live */
function linkPanel({ kind, path }) {
  const address = publicUrl(path);

  const buttons = [
    copyButton(address, undefined, SMALL),
    newTabButton(path, t("event.share.view")),
  ];
  return panel(
    t(`${kind.name}.share`),
    t("event.share.advice"),
    h(
      "div",
      { class: "event-address" },
      qrCode(path, t("event.share.qr")),
      h("p", null, h("code", null, address)),
      row(buttons),
    ),
    loopbackWarning(),
  );
}

/** @param {EventConsole} live */
function embedPanel(live) {
  const { kind, path, signal } = live;
  const { query = "", height } = kind.embed;
  const hosts = h("p", { class: "muted" });
  onSite(() => {
    const names = site.embed_origins.map((origin) => new URL(origin).host).join(", ");
    fill(
      hosts,
      names ? t("event.share.inPlace.hosts", { names }) : t("event.share.inPlace.none"),
      " ",
      hasRole("admin") && h("a", { href: "/console/site" }, t("event.share.inPlace.list")),
    );
  }, signal);
  return panel(
    t("event.share.embed"),
    t(`${kind.name}.share.embed.advice`),
    markupOf(live, `/embed${path}${query}`, height, t("event.share.embed.copy")),
    h("h3", null, t("event.share.inPlace")),
    hosts,
    markupOf(live, path, IN_PLACE_HEIGHT, t("event.share.inPlace.copy")),
  );
}

/** @param {EventConsole} live @param {string} page @param {number} height @param {string} label */
function markupOf(live, page, height, label) {
  const region = stack();
  live.onChange(() => {
    const { title } = live.event;
    redraw(region, title, () => {
      const markup = h("iframe", { src: publicUrl(page), title, width: "100%", height }).outerHTML;
      return [h("code", null, markup), row(copyButton(markup, label, SMALL))];
    });
  });
  return region;
}
