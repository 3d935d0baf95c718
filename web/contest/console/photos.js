/** Photos for many candidates at once, from a ZIP file. */

import { pageOf } from "../../console/event/frame.js";
import { backToSteps } from "../../console/event/steps.js";
import { disclosure } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { fill, h } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { post } from "../../sdk/api.js";
import { field, form } from "../../ui/form.js";
import { callout, hint, linkButton, panel, row } from "../../ui/parts.js";

/** @param {Page} page @param {import("./kind.js").ContestConsole} live */
export default function photos(page, live) {
  const picker = field({
    name: "archive",
    label: t("contest.photos.file"),
    hint: t("contest.photos.file.hint"),
    type: "file",
    accept: ".zip",
    required: true,
  });
  const outcome = h("div", { class: "stack", "aria-live": "polite" });

  /** @param {unknown} _ @param {AbortSignal} signal */
  async function onSubmit(_, signal) {
    const file = /** @type {HTMLInputElement} */ (picker.control).files?.[0];
    fill(outcome, callout("info", t("contest.photos.working")));
    try {
      const report = await post(`${live.path}/photos/import`, file, { signal });
      const list = linkButton(pageOf(live, "candidates"), t("contest.everyone"));
      fill(outcome, describe(report), row(backToSteps(live), list));
    } catch (error) {
      fill(outcome);
      throw error;
    }
  }
  const upload = form({ submit: t("contest.photos.send"), onSubmit }, picker);
  page.root.append(panel(t("contest.photos"), t("contest.photos.advice"), upload, outcome));
}

/** @param {Api.PhotoReport} report */
function describe({ attached, unmatched, unused }) {
  const problems = t("contest.photos.unmatched", { count: unmatched.length });
  return [
    callout(attached ? "good" : "warn", t("contest.photos.attached", { count: attached })),
    unmatched.length > 0 && callout("warn", problems),
    unmatched.length > 0 &&
      table(
        problems,
        [
          { label: t("contest.column.number"), cell: ({ number }) => number },
          { label: t("column.name"), cell: ({ name }) => name },
          { label: t("column.photo"), cell: ({ photo }) => photo },
          { label: t("import.problem"), cell: (problem) => errorText(problem) },
        ],
        unmatched,
      ),
    unused.length > 0 &&
      disclosure(t("contest.photos.unused", { count: unused.length }), hint(unused.join(", "))),
  ];
}
