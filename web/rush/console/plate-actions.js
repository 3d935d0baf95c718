/** Correcting and withdrawing one plate. */

import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { del, patch } from "../../sdk/api.js";
import { field } from "../../ui/form.js";
import { askButton, askWithReason } from "./parts.js";

/** @import { RushConsole } from "./live-rush.js" */

/** @param {RushConsole} live @param {Api.Plate} plate @param {() => unknown} onDone */
export function plateActions(live, plate, onDone) {
  /** @param {string} label @param {typeof askToCorrect} ask */
  const action = (label, ask) =>
    askButton(label, plate.plate, () => ask(live, plate), onDone, "small quiet");
  return h(
    "span",
    { class: "rush-actions" },
    action(t("rush.correct"), askToCorrect),
    action(t("rush.withdraw"), askToWithdraw),
  );
}

/** Only what was changed is sent, so that the rest goes on following the rush's settings.
 * @param {RushConsole} live @param {Api.Plate} plate */
function askToCorrect({ path }, plate) {
  const resell = field({ name: "resell", type: "checkbox", label: t("rush.correct.resell") });
  resell.hidden = true;
  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit(values, signal) {
    const changed = Object.entries(values).filter(
      ([name, value]) => value !== (Object(plate)[name] ?? ""),
    );
    const url = `${path}/plates/${plate.id}`;
    await patch(url, Object.fromEntries(changed), { signal, slow: true }).catch((error) => {
      if (error.code === "sold_elsewhere") resell.hidden = false;
      throw error;
    });
  }
  return askWithReason(
    {
      title: t("rush.correct.ask", { plate: plate.plate }),
      text: plate.state === "free" ? undefined : t("rush.correct.text"),
      submit: t("console.save"),
      onSubmit,
    },
    field({ name: "plate", label: t("column.plate"), value: plate.plate, required: true }),
    resell,
    field({
      name: "tier",
      label: t("column.tier"),
      value: plate.tier,
      options: ["normal", "premium"].map((tier) => [tier, t(`rush.${tier}`)]),
    }),
    field({
      name: "price",
      label: t("column.price"),
      hint: t("rush.correct.price"),
      value: plate.price,
      inputmode: "decimal",
    }),
  );
}

/** @param {RushConsole} live @param {Api.Plate} plate */
function askToWithdraw({ path }, { id, plate, state }) {
  if (state === "sold") throw { code: "sale_stands" };
  return askWithReason({
    title: t("rush.withdraw.ask", { plate }),
    text: t("rush.withdraw.text"),
    label: t("rush.why"),
    submit: t("rush.withdraw.submit"),
    danger: true,
    onSubmit: (query, signal) => del(`${path}/plates/${id}`, { query, signal, slow: true }),
  });
}
