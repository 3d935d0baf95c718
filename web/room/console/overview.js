/** A draft's steps, or a running room's totals and addresses. */

import { pageOf } from "../../console/event/frame.js";
import { projectorPanel, sharePanels } from "../../console/event/share.js";
import { stepsOrDashboard } from "../../console/event/steps.js";
import { exportLinks } from "../../console/parts.js";
import { h } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { linkButton, panel, row, stack, stat } from "../../ui/parts.js";

/** @param {Page} page @param {import("./kind.js").RoomConsole} live */
export default function overview(page, live) {
  page.root.append(stepsOrDashboard(live, () => dashboard(live)));
}

/** @param {import("./kind.js").RoomConsole} live */
function dashboard(live) {
  const totals = /** @type {const} */ (["waiting", "shown"]).map((name) => {
    const { number, label, show } = stat(`room.stat.${name}`);
    live.onChange(() => show(live.event[name] ?? 0));
    return h("p", { class: "stat" }, number, label);
  });
  const moderate = linkButton(pageOf(live, "queue"), t("room.moderate.go"), "primary");

  const exports = exportLinks(`${live.path}/posts`);
  const own = stack(
    panel(
      t("room.tab.queue"),
      t("room.moderate.advice"),
      h("div", { class: "grid room-totals" }, totals),
      hasDuty("moderate", live.path) && h("p", null, moderate),
    ),
    projectorPanel(live, t("room.share.projector.advice")),
    panel(t("room.export"), t("room.export.advice"), row(exports)),
  );
  return h("div", { class: "event-columns event-uneven" }, own, sharePanels(live));
}
