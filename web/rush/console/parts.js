/** Small pieces that a rush's pages in the console share. */

import { pageOf } from "../../console/event/frame.js";
import { exportLinks, reasonField } from "../../console/parts.js";
import { h } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { button } from "../../ui/action.js";
import { formDialog } from "../../ui/dialog.js";
import { formatMoney } from "../payment.js";

/** @import { RushConsole } from "./live-rush.js" */

/** @param {RushConsole} live @param {string} name */
export const downloads = ({ path }, name) =>
  hasDuty("read", path) && exportLinks(`${path}/${name}`, t(`rush.export.${name}`));

/** @param {{path: string}} live @param {Record<string, string>} of @param {string | Node} text */
export const historyLink = (live, of, text) =>
  !hasDuty("read", live.path)
    ? text
    : h(
        "a",
        { class: "rush-link", href: `${pageOf(live, "history")}?${new URLSearchParams(of)}` },
        text,
      );

/** A guest has no name, so the end of the id tells one from another. A code is known by its number.
 * @param {{person: string, name: string}} someone */
export function nameOf({ person, name }) {
  if (name) return name;
  if (!person) return t("rush.payer");
  if (person.startsWith("code:")) return t("rush.codeHolder", { number: person.slice(5) });
  return person.startsWith("guest:") ? t("rush.guest", { id: person.slice(-6) }) : person;
}

/** Columns for any row that concerns a hold. Each leads to a history. @param {RushConsole} live */
export const commonColumns = (live) => ({
  hold: {
    label: t("column.hold_id"),
    /** @param {{hold_id: number}} row */
    cell: ({ hold_id }) =>
      hold_id > 0 && historyLink(live, { hold_id: String(hold_id) }, `#${hold_id}`),
  },
  plate: {
    label: t("column.plate"),
    /** @param {{plate: string}} row */
    cell: ({ plate }) => plate && historyLink(live, { plate }, h("b", null, plate)),
  },
  reference: {
    label: t("column.reference"),
    /** @param {{reference: string}} row */
    cell: ({ reference }) => reference,
  },
  amount: {
    label: t("column.amount"),
    numeric: true,
    /** @param {{amount: string | null}} row */
    cell: ({ amount }) => formatMoney(amount, live.event.currency),
  },
  person: {
    label: t("rush.person"),
    /** @param {{person: string, name: string}} row */
    cell: (row) => [
      row.person ? historyLink(live, { person: row.person }, nameOf(row)) : "—",
      live.event.entry === "roster" && row.name && h("small", null, row.person),
    ],
  },
});

/** What can be done to a row. @template Row @param {(row: Row) => Child} buttons */
export const actionsColumn = (buttons) => ({
  label: t("event.actions"),
  numeric: true,
  wide: true,
  /** @param {Row} row */
  cell: (row) => h("span", { class: "rush-actions" }, buttons(row)),
});

/** A row's button that asks a question, and calls back unless that is cancelled.
 * @param {string} label @param {string} subject @param {() => Promise<unknown>} ask @param {() => unknown} onDone */
export const askButton = (label, subject, ask, onDone, look = "small") =>
  button(label, async () => (await ask()) && onDone(), {
    class: look,
    "aria-label": `${label} ${subject}`,
  });

/** A list's filter by one of some values.
 * @param {string} name @param {string} label @param {string[]} values
 * @param {string} family How their words begin, after "rush.". */
export function choiceFilter(name, label, values, family) {
  /** @type {[string, string][]} */
  const options = values.map((value) => [value, t(`rush.${family}${value}`)]);
  options.unshift(["", t("rush.any")]);
  return { name, label, options };
}

/**
 * The question that every correction asks.
 * @param {import("../../ui/dialog.js").Question & {label?: string}} question
 * @param {Child[]} fields
 */
export const askWithReason = ({ label = t("rush.reason.office"), ...question }, ...fields) =>
  formDialog(question, ...fields, reasonField(label, { required: true }));
