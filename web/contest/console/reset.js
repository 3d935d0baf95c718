/** Striking out a rehearsal. */

import { t } from "../../core/i18n.js";
import { post } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { formDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";
import { callout, panel, row } from "../../ui/parts.js";
import { voidReasonField } from "./parts.js";

/** @import { LiveContest } from "../live-contest.js" */

/** @param {LiveContest} live */
export function resetPanel(live) {
  const start = button(t("contest.reset.start"), () => askToReset(live), { class: "danger small" });
  return panel(t("contest.reset"), t("contest.reset.advice"), row(start));
}

/** @param {LiveContest} live */
function askToReset(live) {
  const count = live.contest.total + live.provisional;
  return formDialog(
    {
      title: t("contest.reset.ask"),
      text: t("contest.reset.text"),
      submit: t("contest.reset.do"),
      danger: true,
      async onSubmit(values, signal) {
        const { matched } = await post(`${live.path}/reset`, values, { signal, slow: true });
        toast(t("contest.reset.done", { count: matched }));
      },
    },
    callout("warn", t("contest.reset.effect", { count })),
    voidReasonField(live.contest),
  );
}
