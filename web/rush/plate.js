/** A label drawn as what it is: a number plate, a SIM card or a ticket. */

import { h } from "../core/dom.js";
import { formatMoney } from "./payment.js";

const PHONE = /^\+?\d[\d\s-]{6,16}$/;
const VEHICLE = /^\p{sc=Han}[A-Z].{1,8}$|^(?=.*\d)(?=.*[A-Z].*[A-Z])[A-Z\d\s·-]{5,9}$/u;

/** About how wide a character is in a wide bold font, in em. @param {string} character */
const widthOf = (character) =>
  /[MW\u2e80-\uffff]/.test(character) ? 1.08 : /[A-Z]/.test(character) ? 0.82 : 0.73;

/** @param {{plate: string, tier?: string}} plate */
export function plateFace({ plate, tier }) {
  const kind = PHONE.test(plate) ? "phone" : VEHICLE.test(plate) ? "vehicle" : "ticket";
  const parts = groups(plate).map((group) => h("span", null, group));
  const gaps = 0.3 * parts.length;
  const width = [...plate].reduce((sum, character) => sum + widthOf(character), gaps);
  const attributes = {
    class: `rush-plate ${kind} ${tier ?? ""}`,
    style: { "--width": width },
    translate: "no",
  };
  return h("span", attributes, h("b", null, parts));
}

/** @param {{plate: string, tier?: string, price?: string | null}} plate @param {string} currency */
export const pricedFace = (plate, currency) =>
  plate.price
    ? h(
        "div",
        { class: "small numeric rush-priced" },
        plateFace(plate),
        formatMoney(plate.price, currency),
      )
    : plateFace(plate);

/** Groups are set apart by style alone, so a copied label is the imported one.
 * @param {string} label */
function groups(label) {
  const parts =
    label.match(/^(\d{3})(\d{4})(\d{4})$/) ?? label.match(/^(\p{sc=Han}[A-Z])([A-Z\d]{1,8})$/u);
  return parts?.slice(1) ?? [label];
}
