/** The audit log's entries as sentences. */
import { formatNumber, t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";

/** @typedef {{id: number, at: string, actor: string, action: string, details: any}} Entry */

const PLAIN = [
  "created",
  "candidate_added",
  "candidate_removed",
  "photos_imported",
  "codes_issued",
  "ballots_voided",
  "void_undone",
];

/** One line for each thing that an entry changed.
 * @param {Entry} entry @param {string} zone @returns {string[]} */
export function describe({ action, details }, zone) {
  const values = { ...details, count: details.matched ?? details.attached ?? details.imported };
  switch (action) {
    case "state_changed":
      return [t(`contest.audit.state.${details.state}`)];
    case "settings_changed":
      return settingChanges(details.changes, zone);
    case "candidates_imported":
      return [
        details.replaced
          ? t("contest.audit.replaced", values)
          : t("contest.audit.imported", values),
      ];
    case "candidate_changed":
      return candidateChanges(details);
    default:
      return [PLAIN.includes(action) ? t(`contest.audit.${action}`, values) : action];
  }
}

/** @param {Record<string, {from: any, to: any}>} changes @param {string} zone */
function settingChanges(changes, zone) {
  const lines = Object.entries(changes).map(([name, change]) => settingChange(name, change, zone));
  return lines.length ? lines : [t("contest.audit.unchanged")];
}

/** @param {string} name @param {{from: any, to: any}} change @param {string} zone */
function settingChange(name, { from, to }, zone) {
  if (name === "results") return t(`contest.audit.results.${to}`);
  /** @param {any} value */
  const shown = (value) => {
    if (value == null) return t("contest.audit.nothing");
    if (name.endsWith("_at")) return formatTime(value, zone);
    if (["voters", "captcha", "period"].includes(name)) return t(`contest.option.${name}.${value}`);
    return typeof value === "number" ? formatNumber(value) : value;
  };
  return t("contest.audit.setting", {
    setting: t(`contest.setting.${name}`),
    from: shown(from),
    to: shown(to),
  });
}

/** @param {{before: any, after: any, reason?: string}} change */
function candidateChanges({ before, after, reason }) {
  const { name } = after;
  /** @param {string} part */
  const changed = (part) => (before[part] || "") !== (after[part] || "");
  const lines = [
    changed("name") && t("contest.audit.renamed", { from: before.name, to: name }),
    changed("occupation") &&
      t("contest.audit.occupation", { name, from: before.occupation, to: after.occupation }),
    (changed("photo") || changed("photo_url")) && t("contest.audit.photo", { name }),
    changed("disqualified") &&
      (after.disqualified
        ? t("contest.audit.disqualified", { name })
        : t("contest.audit.reinstated", { name })),
    reason && t("contest.audit.reason", { reason }),
  ].filter((line) => typeof line === "string" && line !== "");
  return lines.length ? /** @type {string[]} */ (lines) : [t("contest.audit.edited", { name })];
}
