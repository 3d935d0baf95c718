/** The ways to bring the crowd to a rush. */
import { panel } from "../../console/panel.js";
import { embedSnippet } from "../../console/snippet.js";
import { apiUrl } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { publicUrl } from "../../core/session.js";
import { copyButton } from "../../ui/copy.js";
import { loopbackWarning } from "../../ui/loopback.js";

/** @param {import("./office.js").Office} office */
export function sharePanel({ rush, path }) {
  const link = publicUrl(path);
  const snippet = embedSnippet(path, rush.title, 720);
  const small = { class: "small" };
  const ways = h(
    "div",
    { class: "stack" },
    h("p", { class: "row" }, h("code", null, link), copyButton(link, undefined, small)),
    loopbackWarning(),
    h("p", { class: "muted" }, t("rush.share.embed")),
    h("p", null, h("code", { class: "rush-snippet" }, snippet)),
    h("p", null, copyButton(snippet, t("rush.share.copy"), small)),
  );
  const code = { src: apiUrl("/qr", { path }), alt: t("rush.share.qr"), width: 160, height: 160 };
  return panel(t("rush.share"), null, h("div", { class: "rush-share" }, ways, h("img", code)));
}
