/** Adding, editing, disqualifying and removing one candidate. */
import { del, patch, post, put } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { confirmDialog, formDialog, promptDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { portrait } from "../portrait.js";

/** @typedef {import("../live-contest.js").Candidate} Candidate */

/**
 * @param {string} list The candidates' path in the API.
 * @param {Candidate} [candidate] Without one, a new one is added.
 */
export function editCandidate(list, candidate) {
  const upload = field({
    name: "",
    label: t("contest.photo.upload"),
    hint: t("contest.photo.upload.hint"),
    type: "file",
    accept: "image/jpeg,image/png,image/gif,image/webp",
  });
  /** @type {Partial<Candidate>} */
  let saved = candidate ?? { occupation: "", photo: "" };

  /** @param {import("../../ui/form.js").Values} values */
  async function onSubmit({ remove, ...typed }) {
    // A link that is sent again would take an uploaded photo's place.
    const changed = Object.fromEntries(
      Object.entries(typed).filter(([name, value]) => value !== (Object(saved)[name] ?? "")),
    );
    // If the photo is then refused, the next try must not add the candidate again.
    if (!saved.id) saved = { ...typed, id: (await post(list, typed)).id };
    else if (Object.keys(changed).length) await patch(`${list}/${saved.id}`, changed);
    saved = { ...saved, ...typed };
    const file = /** @type {HTMLInputElement} */ (upload.control).files?.[0];
    if (file) await put(`${list}/${saved.id}/photo`, file);
    else if (remove) await del(`${list}/${saved.id}/photo`);
  }

  const title = candidate ? t("contest.edit.title", { name: candidate.name }) : t("contest.add");
  return formDialog(
    { title, submit: t("ui.save"), onSubmit },
    field({
      name: "name",
      label: t("column.name"),
      value: saved.name,
      maxlength: 200,
      required: true,
    }),
    field({
      name: "occupation",
      label: t("column.occupation"),
      type: "textarea",
      value: saved.occupation,
      rows: 2,
      maxlength: 1000,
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
        { class: "contest-person" },
        portrait(candidate),
        field({ name: "remove", label: t("contest.photo.remove"), type: "checkbox" }),
      ),
  );
}

/** Disqualifies, or reinstates the disqualified. @param {string} list @param {Candidate} candidate */
export function judgeCandidate(list, { id, name, disqualified }) {
  const action = disqualified ? "reinstate" : "disqualify";
  return promptDialog({
    title: t(`contest.ask.${action}`, { name }),
    text: t(`contest.ask.${action}.text`),
    label: t("contest.reason"),
    submit: t(`contest.do.${action}`),
    danger: !disqualified,
    required: !disqualified,
    onSubmit: ({ answer }) =>
      patch(`${list}/${id}`, { disqualified: !disqualified, reason: answer }),
  });
}

/** @param {string} list @param {Candidate} candidate */
export const removeCandidate = (list, { id, name }) =>
  confirmDialog({
    title: t("contest.ask.remove", { name }),
    text: t("contest.ask.remove.text"),
    submit: t("contest.do.remove"),
    danger: true,
    onSubmit: () => del(`${list}/${id}`),
  });
