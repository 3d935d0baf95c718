/** Codes as slips to print and cut. */

import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { paint } from "../../core/palette.js";
import { navigate } from "../../core/router.js";
import { onSite, site } from "../../core/site.js";
import { get } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { byline } from "../../ui/brand.js";
import { loopbackWarning } from "../../ui/loopback.js";
import { linkButton, muted, row } from "../../ui/parts.js";
import { shortAddress } from "../../ui/projector.js";
import { notice } from "../../ui/states.js";
import { pageOf } from "./frame.js";

// Fifty sheets of twelve, which a browser's print preview still copes with.
const BATCH = 600;

/** @param {Page} page @param {import("./kind.js").Kind} kind */
export default async function slips(page, kind) {
  const live = await kind.load(page);
  const after = Number.parseInt(page.query.get("after") ?? "", 10) || 0;
  const isSingle = page.query.get("count") === "1";
  const query = { after, per_page: isSingle ? 1 : BATCH + 1, qr: true };
  /** @type {Api.CodeList} */
  const { codes } = await get(`${live.path}/codes`, { query, signal: page.signal });
  if (after && !codes.length) return navigate(location.pathname, { replace: true });
  const batch = codes.slice(0, BATCH);
  const [first, last] = [batch[0]?.number, batch[batch.length - 1]?.number];
  const address = shortAddress(live.path);
  const title = t(`${kind.name}.tab.codes`);
  page.setTitle(`${title} · ${live.event.title}`);

  const tools = h(
    "div",
    { class: "stack event-print-tools" },
    h("h1", null, title),
    batch.length > 1 && muted(t("event.slips.advice", { first, last })),
    loopbackWarning(),
    row(
      batch.length > 0 && button(t("event.slips.print"), () => print(), { class: "primary" }),
      codes.length > BATCH && linkButton(`?after=${last}`, t("event.slips.next")),
      linkButton(pageOf(live, "codes"), t("event.slips.back"), "quiet"),
    ),
  );
  const sheet = batch
    .filter(({ cancelled }) => !cancelled)
    .map(({ number, code, qr }) =>
      h(
        "li",
        null,
        h("img", { src: qr, alt: t("event.slips.qr", { number }) }),
        byline(page.signal),
        h("b", { class: "clamped" }, live.event.title),
        h("p", null, t(`${kind.name}.slips.how`, { address })),
        h("p", { class: "typed-code" }, code),
        h("p", null, t("event.slips.number", { number: String(number) })),
      ),
    );
  const list = h("ul", { class: "event-slips" }, sheet);
  const repaint = () => paint(list, live.event.color || site.color);
  live.onChange(repaint);
  onSite(repaint, page.signal);
  fill(page.root, tools, sheet.length ? list : notice({ title: t("event.codes.none") }));
}
