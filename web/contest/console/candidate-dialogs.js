/** Adding, editing, disqualifying and removing one candidate. */

import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { del, patch, post } from "../../sdk/api.js";
import { confirmDialog, formDialog, promptDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { portrait } from "../portrait.js";
import { categoryField } from "./categories.js";

/** @param {string} contest @param {number} id */
const pathOf = (contest, id) => `${contest}/candidates/${id}`;

/** @param {string} [value] */
export const nameField = (value) =>
  field({ name: "name", label: t("column.name"), value, maxlength: 200, required: true });

/** @param {string | undefined} value @param {number} rows */
export function occupationField(value, rows) {
  const label = t("column.occupation");
  return field({ name: "occupation", label, type: "textarea", value, rows, maxlength: 1000 });
}

/**
 * @param {import("../live-contest.js").LiveContest} live
 * @param {Api.Candidate} [candidate] Without one, a new one is added.
 */
export function editCandidate(live, candidate) {
  const contest = live.path;
  const upload = field({
    name: "",
    label: t("contest.photo.upload"),
    hint: t("contest.photo.upload.hint"),
    type: "file",
    accept: "image/jpeg,image/png,image/gif,image/webp",
  });
  /** @type {Partial<Api.Candidate>} */
  const saved = candidate ?? { occupation: "", photo: "" };

  /** One request stores it all, so a refused photo or a Cancel leaves nothing half done.
   * @param {Values} values @param {AbortSignal} signal */
  async function onSubmit({ remove, ...typed }, signal) {
    // A link that is sent again would take an uploaded photo's place.
    const edit = Object.fromEntries(
      Object.entries(typed).filter(([name, value]) => value !== (Object(saved)[name] ?? "")),
    );
    if (!edit.number) delete edit.number;
    const file = /** @type {HTMLInputElement} */ (upload.control).files?.[0];
    if (file)
      edit.upload = (await post(`${contest}/photos`, file, { signal, harmless: true })).upload;
    else if (remove) edit.upload = "";
    if (!candidate) await post(`${contest}/candidates`, edit, { signal });
    else if (Object.keys(edit).length) await patch(pathOf(contest, candidate.id), edit, { signal });
  }

  const title = candidate ? t("contest.edit.title", { name: candidate.name }) : t("contest.add");
  return formDialog(
    { title, submit: t("console.save"), onSubmit },
    nameField(saved.name),
    occupationField(saved.occupation, 2),
    categoryField(live, saved.category),
    field({
      name: "number",
      label: t("column.number"),
      hint: candidate ? undefined : t("contest.number.hint"),
      type: "number",
      value: saved.number,
      min: 1,
      max: 999_999_999,
    }),
    upload,
    field({
      name: "photo",
      label: t("contest.photo.link"),
      hint: t("contest.photo.link.hint"),
      value: saved.photo,
      maxlength: 2000,
    }),
    candidate?.photo_url &&
      h(
        "div",
        { class: "line contest-person" },
        portrait(candidate),
        field({ name: "remove", label: t("contest.photo.remove"), type: "checkbox" }),
      ),
  );
}

/** Disqualifies, or reinstates the disqualified. @param {string} contest @param {Api.Candidate} candidate */
export function disqualifyOrReinstate(contest, { id, name, disqualified }) {
  const action = disqualified ? "reinstate" : "disqualify";
  return promptDialog({
    title: t(`contest.ask.${action}`, { name }),
    text: t(`contest.ask.${action}.text`),
    label: t("contest.reason"),
    submit: t(`contest.do.${action}`),
    danger: !disqualified,
    required: !disqualified,
    onSubmit: ({ answer }, signal) =>
      patch(pathOf(contest, id), { disqualified: !disqualified, reason: answer }, { signal }),
  });
}

/** @param {string} contest @param {Api.Candidate} candidate */
export const removeCandidate = (contest, { id, name }) =>
  confirmDialog({
    title: t("contest.ask.remove", { name }),
    text: t("contest.ask.remove.text"),
    submit: t("contest.do.remove"),
    danger: true,
    onSubmit: (_, signal) => del(pathOf(contest, id), { signal }),
  });
