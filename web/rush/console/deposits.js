/** Money in, by hand or from a sheet, and money that must go back. */

import { pagedList } from "../../console/event/paged-list.js";
import { importPanel, warnings } from "../../console/import.js";
import { moment, titleRow } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { fill, h } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { form } from "../../ui/form.js";
import { callout, panel } from "../../ui/parts.js";
import { askToRecord, findHold, holdField, referenceField } from "./deposit.js";
import { depositButtons } from "./deposit-actions.js";
import { actionsColumn, commonColumns, downloads } from "./parts.js";
import { askAboutAmounts, askAboutStatuses, leftOutRows } from "./statement.js";
import { wrongAmounts } from "./wrong-amounts.js";

/** @import { RushConsole } from "./live-rush.js" */

/** @param {Page} page @param {RushConsole} live */
export default function deposits(page, live) {
  const { hold, plate, person, reference, amount } = commonColumns(live);
  const title = t("rush.refunds");
  /** @param {Api.Refund[]} refunds @returns {HTMLElement} */
  const draw = (refunds) =>
    table(
      title,
      [
        reference,
        refunds.some((refund) => refund.amount) && amount,
        hasDuty("read", live.path) && person,
        plate,
        hold,
        { label: t("rush.refunds.cause"), cell: ({ cause }) => t(`rush.cause.${cause}`) },
        { label: t("plot.time"), cell: ({ at }) => moment(live, at) },
        actionsColumn((row) => depositButtons(live, row, "refund_due", list.reload)),
      ],
      refunds,
    );
  const empty = t("rush.refunds.none");
  const list = pagedList(live, { path: `${live.path}/refunds`, name: "refunds", empty, draw });
  page.root.append(
    byHand(live, list.reload),
    fromSheet(live, list.reload),
    wrongAmounts(live, list.reload),
    titleRow(title, downloads(live, "refunds")),
    list,
  );
}

/** @param {RushConsole} live @param {() => unknown} onRecorded A deposit may make a refund due. */
function byHand(live, onRecorded) {
  const result = h("div", { role: "status" });
  const number = holdField();
  /** @param {string} text @param {string} tone */
  const showOutcome = (text, tone) => fill(result, callout(tone, text));

  /** @param {Values} values */
  async function onSubmit({ hold_id, reference }) {
    fill(result);
    const { path, hold } = await findHold(live, hold_id);
    if (!(await askToRecord({ path }, hold, showOutcome, reference))) return;
    // Not awaited: a busy form would ignore the next deposit.
    onRecorded();
    body.reset();
    number.control.focus();
    result.scrollIntoView({ block: "nearest" });
  }
  const fields = h("div", { class: "grid rush-deposit-fields" }, number, referenceField());
  const body = form({ submit: t("rush.deposit.find"), onSubmit }, fields);
  return panel(t("rush.deposit.one"), null, result, body);
}

/** The warnings of a preview that still matter once the sheet is recorded. */
const LASTING_NOTES = [
  "known_references",
  "cancelled_sales",
  "reversed_deposits",
  "unmatched_rows",
];

/** @param {RushConsole} live @param {() => unknown} onRecorded */
function fromSheet({ path }, onRecorded) {
  const result = h("div", { class: "stack", role: "status" });
  const upload = importPanel({
    path: `${path}/deposits/import`,
    hint: t("rush.deposits.columns"),
    ask: (...question) => askAboutAmounts(...question) ?? askAboutStatuses(...question),
    details: leftOutRows,
    onImported(answer) {
      const { recorded } = Object(answer);
      const tone = recorded.refund_due || recorded.wrong_amount ? "warn" : "info";
      fill(
        result,
        callout(
          tone,
          t("rush.deposits.outcomes", recorded),
          recorded.wrong_amount > 0 && [" ", t("rush.deposits.wrong", recorded)],
        ),
        warnings(answer.notes.filter(({ code }) => LASTING_NOTES.includes(code))),
        leftOutRows(answer),
      );
      return onRecorded();
    },
  });
  upload.addEventListener("change", () => fill(result));
  return panel(t("rush.deposits.sheet"), t("rush.deposits.advice"), upload, result);
}
