/** Whether and when entrants may enter themselves, and the link that they use. */
import { showAnswer } from "../../console/event/updates.js";
import { instantField } from "../../console/schedule.js";
import { h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { publicUrl } from "../../core/session.js";
import { patch } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { copyButton } from "../../ui/copy.js";
import { formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { linkButton, panel, row } from "../../ui/parts.js";
import { submissionStage } from "../submission-call.js";

/** @import { LiveContest } from "../live-contest.js" */

/** @param {LiveContest} live */
export function submissionSettings(live) {
  const stage = h("b");
  const path = `${live.path}/enter`;
  const links = [
    linkButton(path, t("contest.submissions.form"), "small"),
    copyButton(publicUrl(path), undefined, { class: "small" }),
  ];
  live.onChange(() => {
    const { contest } = live;
    setText(
      stage,
      t(`contest.submissions.stage.${contest.submissions ? submissionStage(contest) : "off"}`),
    );
    for (const link of links) link.hidden = !contest.submissions;
  });
  const change = button(t("contest.submissions.setUp"), () => ask(live), {
    class: "primary small",
  });
  return panel(
    t("contest.setting.submissions"),
    t("contest.submissions.advice"),
    stage,
    row(change, links),
  );
}

/** @param {LiveContest} live */
function ask(live) {
  const { contest } = live;
  /** @param {"submissions_open_at" | "submissions_close_at" | "submission_categories"} name */
  const about = (name) => ({
    name,
    label: t(`contest.setting.${name}`),
    hint: t(`contest.hint.${name}`),
    value: contest[name],
  });
  const opens = instantField(about("submissions_open_at"), contest.time_zone);
  const closes = instantField(about("submissions_close_at"), contest.time_zone);
  /** @param {Values} values @param {AbortSignal} signal */
  function onSubmit(values, signal) {
    const settings = {
      ...values,
      submissions_open_at: opens.read(),
      submissions_close_at: closes.read(),
    };
    return showAnswer(live, patch(live.path, settings, { signal }));
  }
  return formDialog(
    { title: t("contest.submissions.setUp"), submit: t("console.save"), onSubmit },
    field({
      name: "submissions",
      label: t("contest.setting.submissions"),
      type: "checkbox",
      value: contest.submissions,
    }),
    opens,
    closes,
    field({ ...about("submission_categories"), type: "textarea", rows: 5 }),
  );
}
