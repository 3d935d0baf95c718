import { t } from "../../core/i18n.js";
import { del, put } from "../../sdk/api.js";
import { confirmDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";

/** @typedef {{id: number, username: string}} Person */

/** Resolves with whether they were blocked. @param {Person} person */
export const askToBlock = ({ id, username: name }) =>
  confirmDialog({
    title: t("feed.block.title", { name }),
    text: t("feed.block.text"),
    submit: t("feed.block"),
    danger: true,
    onSubmit: (_, signal) => put(`/users/${id}/block`, undefined, { signal }),
    done: t("feed.block.done", { name }),
  });

/** @param {Person} person @param {AbortSignal} signal */
export async function unblock({ id, username: name }, signal) {
  await del(`/users/${id}/block`, { signal });
  toast(t("feed.unblock.done", { name }));
}
