/** Review: one case at a time, or many from the queue. */

import { pagedList } from "../../console/event/paged-list.js";
import { moment, titleRow } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { tickBoxes } from "../../console/tick-boxes.js";
import { t } from "../../core/i18n.js";
import { button } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";
import { askToReject, decide } from "./decide.js";
import { ownCase } from "./own-case.js";
import { commonColumns } from "./parts.js";

/** @param {Page} page @param {import("./live-rush.js").RushConsole} live */
export default function review(page, live) {
  const { heading, list } = queue(live);
  page.root.append(ownCase(live, list.reload), heading, list);
}

/** @param {import("./live-rush.js").RushConsole} live */
function queue(live) {
  const { box, ticked, tickAll } = tickBoxes(() => list);

  /** @param {(ids: number[]) => Promise<unknown>} ask */
  const withSelected = (ask) => async () => {
    if (!ticked().length) return toast(t("rush.review.select"), "bad");
    if (await ask(ticked())) await list.reload();
  };
  /** @param {number[]} ids */
  const askToApprove = (ids) =>
    confirmDialog({
      title: t("rush.review.approve.ask", { count: ids.length }),
      text: t("rush.review.approve.text"),
      submit: t("rush.review.approve"),
      onSubmit: (_, signal) => decide(live, { hold_ids: ids, decision: "approve" }, signal),
    });

  /** @param {Api.HoldRecord} hold */
  const tick = ({ hold_id, plate }) => box(hold_id, t("rush.review.tick", { plate }));
  const { hold, plate, person } = commonColumns(live);
  /** @param {Api.HoldRecord[]} holds */
  const draw = (holds) =>
    table(
      t("rush.review.queue"),
      [
        { label: t("rush.review.ticked"), cell: tick },
        plate,
        person,
        hold,
        { label: t("rush.claimed"), cell: (row) => moment(live, row.created_at) },
        { label: t("rush.review.with"), cell: (row) => row.reviewer || "—" },
      ],
      holds,
    );
  const list = pagedList(live, {
    path: `${live.path}/holds`,
    query: { state: "review" },
    name: "holds",
    perPage: 100,
    empty: t("rush.review.none"),
    draw,
  });
  const rejectSelected = withSelected((ids) => askToReject(live, ids));
  const heading = titleRow(
    t("rush.review.queue"),
    button(t("console.selectAll"), tickAll, { class: "quiet small" }),
    button(t("console.approveSelected"), withSelected(askToApprove), { class: "small" }),
    button(t("rush.review.reject.selected"), rejectSelected, { class: "danger small" }),
  );
  return { heading, list };
}
