/** Amounts, and how a holder pays. */
import { h } from "../core/dom.js";
import { locale, t } from "../core/i18n.js";
import { get } from "../sdk/api.js";
import { copyButton } from "../ui/copy.js";
import { hint } from "../ui/parts.js";

/** A labelled value to copy into a bank's app.
 * @param {string} label @param {string} value @param {string} [shown] */
export const copyRow = (label, value, shown = value) =>
  h(
    "p",
    { class: "row spread rush-number" },
    h("span", null, label, " ", h("b", { translate: "no" }, shown)),
    copyButton(value, t("ui.copy.text"), { class: "quiet small" }),
  );

/** @param {Api.Hold} hold @param {Api.Rush} rush */
export function howToPay({ amount, currency, payment_code, payment_url }, { id }) {
  return [
    amount && copyRow(t("rush.pay.amount"), amount, formatMoney(amount, currency)),
    payment_code && copyRow(t("rush.pay.code"), payment_code),
    payment_code && hint(t("rush.pay.code.hint")),
    payment_url && payLink(payment_url),
    payment_url && payQR(id),
  ];
}

/** In another tab, so that this one can tell of the sale. @param {string} href */
const payLink = (href) =>
  h(
    "a",
    { class: "button primary", href, target: "_blank", rel: "noopener noreferrer" },
    t("rush.pay.now"),
  );

/** @param {number} id */
function payQR(id) {
  const onerror = () => figure.remove();
  const image = h("img", { alt: t("rush.pay.qr"), width: 176, height: 176, onerror });
  // In another site's frame, an image's own request would not say who is asking.
  get(`/rushes/${id}/me/payment-qr`, { asFile: true }).then(async (file) => {
    image.src = `data:image/svg+xml,${encodeURIComponent(await file.text())}`;
  }, onerror);
  const figure = h(
    "figure",
    { class: "rush-qr" },
    image,
    h("figcaption", { class: "hint" }, t("rush.pay.scan")),
  );
  return figure;
}

/** An amount with the decimals that the server gave it.
 * @param {string | null | undefined} amount @param {string | undefined} currency */
export function formatMoney(amount, currency) {
  if (!amount) return "";
  const places = amount.split(".")[1]?.length ?? 0;
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  const style = currency ? { style: /** @type {const} */ ("currency"), currency } : {};
  // A number keeps 15 digits.
  if (amount.length > 16) return `${amount} ${currency ?? ""}`.trim();
  return new Intl.NumberFormat(locale, { ...style, ...digits }).format(Number(amount));
}
