/** The question that every correction asks. */

import { reasonField } from "../../console/parts.js";
import { t } from "../../core/i18n.js";
import { formDialog } from "../../ui/dialog.js";

/**
 * @param {import("../../ui/dialog.js").Question & {label?: string}} question
 * @param {Child[]} fields
 */
export const askWithReason = ({ label = t("rush.reason.office"), ...question }, ...fields) =>
  formDialog(question, ...fields, reasonField(label, { required: true }));
