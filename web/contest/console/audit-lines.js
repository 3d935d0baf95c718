/** The audit log's entries as sentences. */
import { errorText, t } from "../../core/i18n.js";
import { categoryName } from "../categories.js";

/** One line for each thing that an entry changed. An action that has no words is shown by its name.
 * @param {import("../../console/event/kind.js").AuditEntry} entry @returns {string[]} */
export function describe({ action, details }) {
  const values = { ...details, count: details.matched ?? details.attached ?? details.imported };
  switch (action) {
    case "candidates_imported":
      return [
        details.replaced
          ? t("contest.audit.replaced", values)
          : t("contest.audit.imported", values),
      ];
    case "candidate_changed":
      return candidateChanges(details);
    case "submissions_decided":
      return [
        t(`contest.audit.submissions.${details.state}`, { count: details.ids.length }),
        details.reason && t("event.audit.reason", details),
      ];
    case "submission_edited":
    case "submission_erased":
      return [t(`contest.audit.${action}`, { id: String(details.ids[0]) })];
    default:
      return [errorText({ code: action, message: action, values }, "contest.audit")];
  }
}

/** @param {{before: any, after: any, reason?: string}} change */
function candidateChanges({ before, after, reason }) {
  const { name } = after;
  /** @param {string} part */
  const changed = (part) => (before[part] || "") !== (after[part] || "");
  const lines = [
    changed("name") && t("contest.audit.renamed", { from: before.name, to: name }),
    changed("number") && t("contest.audit.number", { name, number: String(after.number) }),
    changed("category") &&
      t("contest.audit.category", { name, to: categoryName({ name: after.category }) }),
    changed("occupation") &&
      t("contest.audit.occupation", { name, from: before.occupation, to: after.occupation }),
    (changed("photo") || changed("photo_url")) && t("contest.audit.photo", { name }),
    changed("disqualified") &&
      (after.disqualified
        ? t("contest.audit.disqualified", { name })
        : t("contest.audit.reinstated", { name })),
    reason && t("event.audit.reason", { reason }),
  ].filter((line) => typeof line === "string" && line !== "");
  return lines.length ? /** @type {string[]} */ (lines) : [t("contest.audit.edited", { name })];
}
