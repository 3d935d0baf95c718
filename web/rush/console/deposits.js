/** Money in, by hand or from a sheet, and money that must go back. */

import { openConsole } from "../../console/event/frame.js";
import { pagedList } from "../../console/event/paged-list.js";
import { importPanel, warnings } from "../../console/import.js";
import { panel } from "../../console/panel.js";
import { table } from "../../console/table.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { confirmDialog } from "../../ui/dialog.js";
import { field, form } from "../../ui/form.js";
import { payableHold, prospect, recordDeposit, referenceField } from "./deposit.js";
import { kind } from "./kind.js";
import { commonColumns, exportLinks, moment, nameOf, titleRow } from "./parts.js";
import { askAboutStatuses, leftOutRows } from "./statement.js";

/**
 * @typedef {import("./live-rush.js").RushConsole} RushConsole
 * @typedef {import("../../sdk/schema.js").Refund} Refund
 */

/** @param {import("../../core/router.js").Page} page */
export default async function deposits(page) {
  const live = await openConsole(kind, page, "deposits");
  const { hold, plate, person } = commonColumns(live);
  const title = t("rush.refunds");
  /** @param {Refund[]} refunds */
  const draw = (refunds) =>
    table(
      title,
      [
        { label: t("column.reference"), cell: ({ reference }) => reference },
        person,
        plate,
        hold,
        { label: t("rush.refunds.cause"), cell: ({ cause }) => t(`rush.cause.${cause}`) },
        { label: t("plot.time"), cell: ({ at }) => moment(live, at) },
      ],
      refunds,
    );
  const empty = t("rush.refunds.none");
  page.root.append(
    byHand(live),
    fromSheet(live),
    titleRow(title, exportLinks(live, "refunds")),
    pagedList(live, { path: `${live.path}/refunds`, name: "refunds", empty, draw }),
  );
}

/** @param {RushConsole} live */
function byHand(live) {
  const result = h("div", { role: "status" });
  const number = field({
    name: "hold_id",
    label: t("column.hold_id"),
    hint: t("rush.deposit.hold"),
    required: true,
    inputmode: "numeric",
    autocomplete: "off",
  });

  /** @param {import("../../ui/form.js").Values} values */
  async function onSubmit({ hold_id, reference }) {
    fill(result);
    const id = hold_id.normalize("NFKC").replace(/[\s#]/g, "");
    if (!/^[1-9]\d{0,13}$/.test(id)) throw { code: "unknown_hold", field: "hold_id" };
    const hold = await payableHold(live, id);
    const state = t(`rush.state.${hold.state}`);
    // One wrong digit would sell a stranger's plate, so the clerk sees whose it is first.
    const recorded = await confirmDialog({
      title: t("rush.deposit.ask", { plate: hold.plate, name: nameOf(hold) }),
      text: t("rush.deposit.check", { state, reference, prospect: prospect(hold) }),
      submit: t("rush.deposit.record"),
      async onSubmit(_, signal) {
        const { text, tone } = await recordDeposit(live, hold, reference, signal);
        fill(result, h("p", { class: `callout ${tone}` }, text));
      },
    });
    if (!recorded) return;
    body.reset();
    number.control.focus();
    result.scrollIntoView({ block: "nearest" });
  }
  const fields = h("div", { class: "grid event-fields" }, number, referenceField());
  const body = form({ submit: t("rush.deposit.find"), onSubmit }, fields);
  return panel(t("rush.deposit.one"), null, result, body);
}

/** The warnings of a preview that still matter once the sheet is recorded. */
const LASTING_NOTES = ["known_references", "cancelled_sales", "reversed_deposits"];

/** @param {RushConsole} live */
function fromSheet({ path }) {
  const result = h("div", { class: "stack", role: "status" });
  const upload = importPanel({
    path: `${path}/deposits/import`,
    hint: t("rush.deposits.columns"),
    ask: askAboutStatuses,
    details: leftOutRows,
    onImported(answer) {
      const { recorded } = Object(answer);
      const tone = recorded.refund_due ? "warn" : "info";
      fill(
        result,
        h("p", { class: `callout ${tone}` }, t("rush.deposits.outcomes", recorded)),
        warnings(answer.notes.filter(({ code }) => LASTING_NOTES.includes(code))),
        leftOutRows(answer),
      );
    },
  });
  upload.addEventListener("change", () => fill(result));
  return panel(t("rush.deposits.sheet"), t("rush.deposits.advice"), upload, result);
}
