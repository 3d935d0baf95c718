/** Every hold and sale, and what a clerk can do to them. */

import { pagedList } from "../../console/event/paged-list.js";
import { moment, reasonField, titleRow } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { fill, h } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { post } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { countdown } from "../../ui/countdown.js";
import { formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { badge } from "../../ui/parts.js";
import { formatMoney } from "../payment.js";
import { askToRecord, payableHold } from "./deposit.js";
import { depositButtons } from "./deposit-actions.js";
import { durationField } from "./duration-field.js";
import { notRevived } from "./not-revived.js";
import {
  actionsColumn,
  askButton,
  choiceFilter,
  commonColumns,
  downloads,
  nameOf,
} from "./parts.js";

/** @import { RushConsole } from "./live-rush.js" */

const TONES = {
  review: "info",
  held: "warn",
  sold: "good",
  expired: "",
  released: "",
  rejected: "bad",
  cancelled: "bad",
};

/** @param {Page} page @param {RushConsole} live */
export default function holds(page, live) {
  const { hold, plate, person, amount } = commonColumns(live);
  const title = t("rush.holds");
  const runs = hasDuty("run", live.path);

  /** @param {Api.HoldRecord} row @returns {Child} */
  function actions(row) {
    /** @param {string} label @param {typeof askToCancel} ask */
    const action = (label, ask) => askButton(label, row.plate, () => ask(live, row), list.reload);
    const canPay = row.state !== "review" && row.state !== "sold";
    return [
      canPay && live.event.confirm === "deposit" && action(t("rush.deposit"), askForDeposit),
      ["review", "held", "sold"].includes(row.state) && action(t("rush.cancel"), askToCancel),
      row.state === "sold" &&
        row.reference &&
        depositButtons(live, { ...row, reference: row.reference }, "sold", list.reload),
    ];
  }

  /** @param {Api.HoldRecord[]} rows */
  const draw = (rows) =>
    table(
      title,
      [
        hold,
        plate,
        person,
        rows.some((row) => row.amount) && { ...amount, cell: amountCell },
        { label: t("console.state"), cell: (row) => stateCell(live, row) },
        { label: t("rush.claimed"), cell: (row) => moment(live, row.created_at) },
        runs && actionsColumn(actions),
      ],
      rows,
    );

  const list = pagedList(live, {
    path: `${live.path}/holds`,
    name: "holds",
    empty: t("rush.holds.none"),
    filters: [
      { name: "plate", label: t("column.plate") },
      { name: "person", label: t("rush.person.search") },
      choiceFilter("state", t("console.state"), Object.keys(TONES), "state."),
    ],
    draw,
  });
  const left = h("div", { class: "stack optional", role: "status" });
  const extend = async () => (await askToExtend(live, left)) && list.reload();
  page.root.append(
    titleRow(
      title,
      runs && button(t("rush.extend"), extend, { class: "small" }),
      downloads(live, "holds"),
    ),
    left,
    list,
  );
}

/** @param {Api.HoldRecord} hold */
const amountCell = ({ amount, currency, payment_code }) => [
  formatMoney(amount, currency),
  h("small", null, payment_code),
];

/** @param {RushConsole} live @param {Api.HoldRecord} hold */
function stateCell({ signal }, { state, late, expires_at, reason, reference }) {
  const label = late && state === "sold" ? t("rush.state.late") : t(`rush.state.${state}`);
  const detail = expires_at ? countdown(expires_at, signal) : reason || reference;
  return [badge(TONES[state], label), detail && h("small", null, detail)];
}

/** @param {RushConsole} live @param {Api.HoldRecord} row */
async function askForDeposit(live, row) {
  const hold = await payableHold(live, row.hold_id);
  return askToRecord(live, hold, toast);
}

/** @param {RushConsole} live @param {Api.HoldRecord} hold */
function askToCancel({ path }, hold) {
  const kind = hold.state === "sold" ? "sale" : "hold";
  return formDialog(
    {
      title: t(`rush.cancel.${kind}.ask`, { plate: hold.plate, name: nameOf(hold) }),
      text: t(`rush.cancel.${kind}.text`),
      submit: t(`rush.cancel.${kind}`),
      danger: true,
      onSubmit: ({ reason }, signal) =>
        post(
          `${path}/holds/${hold.hold_id}/cancel`,
          { reason, unless_sold: kind === "hold" },
          { signal },
        ),
    },
    reasonField(t("rush.why"), { autocomplete: "on" }),
  );
}

/** @param {RushConsole} live @param {HTMLElement} left Where to list the holds that stay expired. */
function askToExtend(live, left) {
  const duration = durationField({ name: "seconds", label: t("rush.extend.by") }, 900);
  const revive = field({
    name: "revive",
    type: "checkbox",
    label: t("rush.extend.revive"),
    hint: t("rush.extend.revive.hint"),
  });
  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit(values, signal) {
    const body = { ...values, seconds: duration.read() };
    const done = await post(`${live.path}/extensions`, body, { signal, slow: true });
    fill(left, notRevived(live, done));
    toast(t("rush.extend.done", { count: done.extended + done.revived }));
  }
  const words = { title: t("rush.extend"), text: t("rush.extend.text") };
  return formDialog({ ...words, submit: t("rush.extend.submit"), onSubmit }, duration, revive);
}
