/** Review: one case at a time, or many from the queue. */

import { table } from "../../console/table.js";
import { del, post } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { button } from "../../ui/action.js";
import { countdown } from "../../ui/countdown.js";
import { confirmDialog, formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { ignoreDoubleClicks } from "../double-click.js";
import { plateFace } from "../plate.js";
import { openOffice } from "./office.js";
import { pagedList } from "./paged-list.js";
import { commonColumns, moment, titleRow } from "./parts.js";

/**
 * @typedef {import("./office.js").Office} Office
 * @typedef {import("./parts.js").HoldRecord} HoldRecord
 */

/** @param {import("../../core/router.js").Page} page */
export default async function review(page) {
  const office = await openOffice(page, "review");
  const { heading, list } = queue(office);
  page.root.append(caseDesk(office, list.refresh), heading, list);
}

/** @param {Office} office @param {number[]} hold_ids @param {"approve" | "reject"} decision @param {string} [reason] */
async function decide({ path }, hold_ids, decision, reason) {
  const { decided, skipped } = await post(`${path}/reviews`, { hold_ids, decision, reason });
  if (decided.length) toast(t(`rush.review.${decision}.done`, { count: decided.length }));
  if (skipped.length) toast(t("rush.review.skipped", { count: skipped.length }), "bad");
}

/** Resolves with null if the clerk thinks better of it. @param {Office} office @param {number[]} ids */
const askToReject = (office, ids) =>
  formDialog(
    {
      title: t("rush.review.reject.ask", { count: ids.length }),
      text: t("rush.review.reject.text"),
      submit: t("rush.review.reject"),
      danger: true,
      onSubmit: ({ reason }) => decide(office, ids, "reject", reason),
    },
    field({ name: "reason", label: t("rush.why"), required: true, maxlength: 500 }),
  );

/** @param {Office} office @param {() => unknown} onMoved */
function caseDesk(office, onMoved) {
  const { path, signal } = office;
  const attributes = { class: "card stack", tabindex: -1, "aria-label": t("rush.case") };
  const element = ignoreDoubleClicks(h("section", attributes));
  /** @type {HoldRecord | undefined} */
  let taken;

  /** @param {string} text */
  function idle(text) {
    taken = undefined;
    return fill(
      element,
      h("h2", null, t("rush.case")),
      h("p", { class: "muted" }, text),
      h("p", null, button(t("rush.case.take"), take, { class: "primary" })),
    );
  }

  async function take() {
    // Were the request to fail, a case that is already decided must not stay on the desk.
    taken = await post(`${path}/reviews/next`).catch((error) => {
      idle(t("rush.case.advice"));
      throw error;
    });
    if (taken) show(taken);
    else idle(t("rush.case.none"));
    element.focus({ preventScroll: true });
    onMoved();
  }

  /** @param {HoldRecord} hold */
  function show(hold) {
    const ids = [hold.hold_id];
    const approve = () => decide(office, ids, "approve").then(take);
    const reject = async () => (await askToReject(office, ids)) && take();
    const lapse = () => idle(t("rush.case.lapsed"));
    const left = hold.lease_ends_at && countdown(hold.lease_ends_at, signal, lapse);
    fill(
      element,
      titleRow(
        t("rush.case"),
        left && h("span", { class: "muted" }, t("rush.case.left"), " ", left),
      ),
      h("div", { class: "rush-case" }, plateFace(hold), facts(office, hold)),
      h(
        "div",
        { class: "row" },
        button(t("rush.case.approve"), approve, { class: "primary" }),
        button(t("rush.case.reject"), reject, { class: "danger" }),
        button(t("rush.case.return"), putBack, { class: "quiet" }),
      ),
    );
  }

  async function putBack() {
    if (taken) await del(`${path}/reviews/${taken.hold_id}`);
    idle(t("rush.case.advice")).focus({ preventScroll: true });
    onMoved();
  }

  // If this fails, the case goes back when its time is up.
  signal.addEventListener("abort", () => {
    if (taken) del(`${path}/reviews/${taken.hold_id}`).catch(console.warn);
  });
  return idle(t("rush.case.advice"));
}

/** @param {Office} office @param {HoldRecord} hold */
function facts(office, hold) {
  const { person, hold: number } = commonColumns(office);
  const claimed = { label: t("rush.claimed"), cell: () => moment(office, hold.created_at) };
  const rows = [person, number, claimed].map(({ label, cell }) => [
    h("dt", null, label),
    h("dd", null, cell(hold)),
  ]);
  const element = h("dl", { class: "rush-facts" }, rows);
  // Leaving this page would put the case back.
  for (const link of element.querySelectorAll("a")) link.target = "_blank";
  return element;
}

/** @param {Office} office */
function queue(office) {
  /** @type {Set<number>} */
  const ticked = new Set();
  const boxes = () => [...list.querySelectorAll("input")];
  /** What is out of sight is never decided. */
  const selected = () => boxes().flatMap((box) => (box.checked ? [Number(box.value)] : []));

  /** @param {(ids: number[]) => Promise<unknown>} ask */
  const withSelected = (ask) => async () => {
    if (!selected().length) return toast(t("rush.review.select"), "bad");
    if (await ask(selected())) await list.refresh();
  };
  /** @param {number[]} ids */
  const askToApprove = (ids) =>
    confirmDialog({
      title: t("rush.review.approve.ask", { count: ids.length }),
      text: t("rush.review.approve.text"),
      submit: t("rush.review.approve"),
      onSubmit: () => decide(office, ids, "approve"),
    });

  function note() {
    ticked.clear();
    for (const id of selected()) ticked.add(id);
  }

  function tickAll() {
    const wanted = boxes().some((box) => !box.checked);
    for (const box of boxes()) box.checked = wanted;
    note();
  }

  /** @param {HoldRecord} hold */
  const box = ({ hold_id, plate }) =>
    h("input", {
      type: "checkbox",
      value: hold_id,
      checked: ticked.has(hold_id),
      onchange: note,
      "aria-label": t("rush.review.tick", { plate }),
    });
  const { hold, plate, person } = commonColumns(office);
  /** @param {HoldRecord[]} holds */
  const draw = (holds) =>
    table(
      t("rush.review.queue"),
      [
        { label: t("rush.review.ticked"), cell: box },
        plate,
        person,
        hold,
        { label: t("rush.claimed"), cell: (row) => moment(office, row.created_at) },
        { label: t("rush.review.with"), cell: (row) => row.reviewer || "—" },
      ],
      holds,
    );
  const list = pagedList(office, {
    path: `${office.path}/holds`,
    query: { state: "review" },
    name: "holds",
    perPage: 100,
    empty: t("rush.review.none"),
    draw,
  });
  const rejectSelected = withSelected((ids) => askToReject(office, ids));
  const heading = titleRow(
    t("rush.review.queue"),
    button(t("rush.review.all"), tickAll, { class: "quiet small" }),
    button(t("rush.review.approve.selected"), withSelected(askToApprove), { class: "small" }),
    button(t("rush.review.reject.selected"), rejectSelected, { class: "danger small" }),
  );
  return { heading, list };
}
