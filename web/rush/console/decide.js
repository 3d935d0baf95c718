/** Approving and rejecting claims. */

import { reasonField } from "../../console/parts.js";
import { t } from "../../core/i18n.js";
import { post } from "../../sdk/api.js";
import { formDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";

/** @import { RushConsole } from "./live-rush.js" */

/** @param {RushConsole} live @param {Api.ReviewDecision} body @param {AbortSignal} signal */
export async function decide({ path }, body, signal) {
  const { decided, skipped } = await post(`${path}/reviews`, body, { signal });
  if (decided.length) toast(t(`rush.review.${body.decision}.done`, { count: decided.length }));
  if (skipped.length) toast(t("rush.review.skipped", { count: skipped.length }), "bad");
}

/** Resolves with null if the clerk thinks better of it.
 * @param {RushConsole} live @param {number[]} hold_ids */
export const askToReject = (live, hold_ids) =>
  formDialog(
    {
      title: t("rush.review.reject.ask", { count: hold_ids.length }),
      text: t("rush.review.reject.text"),
      submit: t("rush.review.reject"),
      danger: true,
      onSubmit: ({ reason }, signal) =>
        decide(live, { hold_ids, decision: "reject", reason }, signal),
    },
    reasonField(t("rush.why"), { required: true, autocomplete: "on" }),
  );
