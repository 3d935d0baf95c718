/** Issuing codes, seeing which are used, and cancelling or replacing a lost one. */

import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { call, post } from "../../sdk/api.js";
import { formDialog } from "../../ui/dialog.js";
import { field, form } from "../../ui/form.js";
import { loopbackWarning } from "../../ui/loopback.js";
import { badge, callout, linkButton, panel, row } from "../../ui/parts.js";
import { notice } from "../../ui/states.js";
import { reasonField, rowButton } from "../parts.js";
import { table } from "../table.js";
import { pageOf } from "./frame.js";
import { listHeading, listRows, unusedNote } from "./lists.js";
import { backToSteps } from "./steps.js";

const PER_PAGE = 25;
const MOST_CODES = 200_000;

/** @param {Page} page @param {import("./kind.js").EventConsole} live */
export default async function codes(page, live) {
  const path = `${live.path}/codes`;
  const outcome = h("div", { class: "stack", "aria-live": "polite", tabindex: -1 });

  /** @param {string} label */
  const printLink = (label, query = "") =>
    linkButton(pageOf(live, "codes/print") + query, label, "small");

  /** @param {Values} values @param {AbortSignal} signal */
  async function issue(values, signal) {
    const { first, last } = await post(path, values, { signal, slow: true });
    const print = printLink(t("event.codes.print.these"), `?after=${first - 1}`);
    fill(
      outcome,
      callout("good", t("event.codes.issued", { first, last })),
      row(print, backToSteps(live)),
    );
    await list.reload();
  }

  /** @param {"cancel" | "replace"} act @param {string} number
   * @param {import("../../ui/dialog.js").Question["onSubmit"]} onSubmit */
  async function ask(act, number, onSubmit) {
    const question = {
      title: t(`event.codes.${act}.ask`, { number }),
      text: t(`event.codes.${act}.text`),
      submit: t(`event.codes.${act}.do`),
      danger: act === "cancel",
      onSubmit,
    };
    if (!(await formDialog(question, reasonField(t("event.reason"))))) return;
    await list.reload();
    if (act === "replace") outcome.focus();
  }

  /** @param {string} number */
  const cancel = (number) =>
    ask("cancel", number, (why, signal) => call("DELETE", `${path}/${number}`, why, { signal }));

  /** @param {string} number */
  const replace = (number) =>
    ask("replace", number, async (why, signal) => {
      const { code } = await post(`${path}/${number}/replacement`, why, { signal });
      const slip = printLink(t("event.codes.print.it"), `?after=${Number(number) - 1}&count=1`);
      fill(outcome, callout("good", t("event.codes.replaced", { number, code })), row(slip));
    });

  /** @param {Api.Code} code */
  function actions(code) {
    const number = String(code.number);
    return row(
      rowButton(t("event.codes.replace"), number, () => replace(number)),
      !code.cancelled && rowButton(t("event.codes.cancel"), number, () => cancel(number), "danger"),
    );
  }

  const list = listRows(live, {
    path,
    name: "codes",
    perPage: PER_PAGE,
    empty: notice({ title: t("event.codes.none") }),
    filters: [{ name: "from", label: t("event.codes.from"), inputmode: "numeric" }],
    draw: (/** @type {Api.Code[]} */ rows) =>
      table(
        t(`${live.kind.name}.tab.codes`),
        [
          { label: t("column.number"), cell: ({ number }) => number },
          { label: t("event.codes.code"), cell: ({ code }) => code && h("code", null, code) },
          { label: t("console.state"), cell: stateOf },
          { label: t("event.actions"), cell: actions, wide: true },
        ],
        rows,
      ),
  });
  const count = field({
    name: "count",
    label: t("event.codes.howMany"),
    type: "number",
    value: 100,
    min: 1,
    max: MOST_CODES,
    required: true,
  });
  count.classList.add("event-count");
  page.root.append(
    panel(
      t("event.codes.new"),
      t("event.codes.advice"),
      unusedNote(live, "codes"),
      live.kind.listNote?.(live, "codes"),
      loopbackWarning(),
      form({ submit: t("event.codes.issue"), onSubmit: issue }, count),
      outcome,
    ),
    listHeading(live, "codes", printLink(t("event.codes.print.all"))),
    list,
  );
  await list.ready;
}

/** @param {Api.Code} code */
const stateOf = ({ used, cancelled }) => [
  badge(used ? "good" : "", t(`event.codes.${used ? "used" : "fresh"}`)),
  cancelled && [" ", badge("bad", t("event.codes.cancelled"))],
];
