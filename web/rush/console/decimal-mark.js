import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { button } from "../../ui/action.js";
import { row } from "../../ui/parts.js";

/** Asks what a sheet means by 1,200 or 1.200. @type {import("../../console/import.js").Ask} */
export function askAboutAmounts(problems, answered, answer) {
  const value = problems.find(({ code }) => code === "ambiguous_amount")?.values?.value;
  if (!value) return null;
  const digits = String(value).normalize("NFKC");
  const [, whole, mark, rest] = digits.match(/(\d+)([.,])(\d+)/) ?? [];
  const [own, other] = mark === "." ? ["point", "comma"] : ["comma", "point"];
  /** @param {string} number @param {string} decimal */
  const choice = (number, decimal) =>
    button(t("rush.decimal.choice", { number }), () => answer({ ...answered, decimal }));
  const small = String(Number(`${whole}.${rest}`));
  return [
    h("p", null, t("rush.decimal.ask", { value })),
    row(choice(whole + rest, other), choice(small, own)),
  ];
}
