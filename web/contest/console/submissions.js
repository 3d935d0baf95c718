/** The queue of entrants who have entered themselves. */

import { pagedList } from "../../console/event/paged-list.js";
import { rowButton, section, tabs } from "../../console/parts.js";
import { tickBoxes } from "../../console/tick-boxes.js";
import { h } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { time } from "../../core/time.js";
import { del, patch, post } from "../../sdk/api.js";
import { button, disable } from "../../ui/action.js";
import { formDialog, promptDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { badge, callout, row, stack } from "../../ui/parts.js";
import { nameField, occupationField } from "./candidate-dialogs.js";
import { categoryField } from "./categories.js";
import { downloads } from "./parts.js";
import { submissionSettings } from "./submission-settings.js";

const STATES = ["waiting", "approved", "rejected"];

/** @param {Page} page @param {import("./kind.js").ContestConsole} live */
export default async function submissions(page, live) {
  const path = `${live.path}/submissions`;
  const state = STATES.find((name) => name === page.query.get("state")) ?? "waiting";
  const { box, ticked, tickAll } = tickBoxes(() => list, offerBulk);
  const [everything, approveAll, rejectAll] = [
    button(t("console.selectAll"), tickAll, { class: "small" }),
    button(t("console.approveSelected"), (signal) => review(ticked(), "approved", "", signal), {
      class: "primary small",
    }),
    button(t("contest.submissions.reject"), () => reject(ticked()), { class: "small" }),
  ];

  function offerBulk() {
    for (const control of [approveAll, rejectAll])
      disable(control, !ticked().length && t("contest.submissions.noneTicked"));
  }

  /** @param {number[]} ids @param {string} state @param {string} reason @param {AbortSignal} signal */
  async function review(ids, state, reason, signal) {
    const done = await post(`${path}/reviews`, { ids, state, reason }, { signal });
    const overtaken = ids.length - done.ids.length;
    if (overtaken) toast(t("contest.submissions.overtaken", { count: overtaken }), "bad");
    else toast(t(`contest.audit.submissions.${state}`, { count: ids.length }));
    await list.reload();
  }

  /** @param {number[]} ids */
  const reject = (ids) =>
    promptDialog({
      title: t("contest.submissions.ask.reject", { count: ids.length }),
      text: t("contest.submissions.ask.reject.text"),
      label: t("contest.reason"),
      submit: t("contest.do.reject"),
      danger: true,
      onSubmit: ({ answer }, signal) => review(ids, "rejected", answer, signal),
    });

  /** @param {Api.Submission} submission */
  const edit = ({ id, name, category, occupation, photo_url }) =>
    formDialog(
      {
        title: t("contest.edit.title", { name }),
        submit: t("console.save"),
        onSubmit: (values, signal) => patch(`${path}/${id}`, values, { signal }).then(list.reload),
      },
      nameField(name),
      categoryField(live, category),
      occupationField(occupation, 4),
      photo_url &&
        field({ name: "remove_photo", label: t("contest.photo.remove"), type: "checkbox" }),
    );

  /** @param {Api.Submission} submission */
  function actions(submission) {
    const { id, name, candidate_id } = submission;
    /** @param {string} label @param {(signal: AbortSignal) => unknown} run @param {string} [look] */
    const action = (label, run, look = "") => rowButton(label, name, run, look);
    const forget =
      hasDuty("run", live.path) &&
      action(t("contest.submissions.erase"), () => erase(submission), "danger");
    const href = `${live.path}/candidates/${candidate_id}`;
    if (candidate_id) return [h("a", { href }, t("event.publicPage")), forget];
    /** @param {AbortSignal} signal */
    const approve = (signal) =>
      state === "waiting"
        ? review([id], "approved", "", signal)
        : post(`${path}/${id}/approve`, {}, { signal }).then(list.reload);
    return [
      action(t("contest.do.approve"), approve, "primary"),
      action(t("contest.do.edit"), () => edit(submission)),
      state === "waiting" && action(t("contest.do.reject"), () => reject([id])),
      state !== "waiting" && forget,
    ];
  }

  /** @param {Api.Submission} submission */
  const erase = ({ id, name }) =>
    formDialog(
      {
        title: t("contest.submissions.erase.ask", { name }),
        text: t("contest.submissions.erase.text"),
        submit: t("event.erase.do"),
        danger: true,
        onSubmit: (_, signal) => del(`${path}/${id}`, { signal, slow: true }).then(list.reload),
      },
      callout("warn", t("erasure.backups")),
    );

  /** @param {Api.Submission[]} rows */
  function draw(rows) {
    const items = rows.map((row) =>
      entry(row, live.contest.time_zone, state === "waiting" && box(row.id), actions(row)),
    );
    return h("ul", { class: "stack contest-submissions" }, items);
  }

  const list = pagedList(live, {
    path,
    name: "submissions",
    query: { state },
    draw,
    onDrawn: offerBulk,
    empty: t(`contest.submissions.none.${state}`),
  });
  const views = tabs(
    t("contest.tab.submissions"),
    STATES.map((name) => ({
      href: `/console${path}?state=${name}`,
      label: t(`contest.submission.${name}`),
      current: name === state,
    })),
  );
  const bulk = state === "waiting" && row(everything, approveAll, rejectAll);
  offerBulk();
  page.root.append(
    submissionSettings(live),
    section(
      t("contest.tab.submissions"),
      downloads(path, t("contest.tab.submissions")),
      views,
      bulk,
      list,
    ),
  );
  await list.ready;
}

/**
 * @param {Api.Submission} submission
 * @param {string} zone
 * @param {Child} tick
 * @param {Child} actions
 */
function entry(submission, zone, tick, actions) {
  const { name, category, occupation, contact, photo_url, reason, at } = submission;
  return h(
    "li",
    { class: "card" },
    photo_url &&
      h(
        "a",
        { href: photo_url, target: "_blank" },
        h("img", { src: photo_url, alt: t("column.photo") }),
      ),
    stack(
      h(
        tick ? "label" : "p",
        { class: "row" },
        tick,
        h("b", null, name),
        category && badge("", category),
      ),
      occupation && h("p", null, occupation),
      h("p", { class: "muted small" }, contact, " · ", time(at, zone)),
      reason && callout("", reason),
      row(actions),
    ),
  );
}
