/** A moderator's controls, for a profile and for the queue of reports. */

import { setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { outranks } from "../../core/session.js";
import { del, put } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { confirmDialog, promptDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";

export { askToDelete } from "./post-menu.js";

/** A moderator's button that deletes all of someone's posts, and then calls onCleared.
 * @param {{id: number, username: string}} person @param {() => unknown} onCleared */
export function clearButton({ id, username: name }, onCleared) {
  async function clear() {
    let count = 0;
    const cleared = await confirmDialog({
      title: t("feed.clear.title", { name }),
      text: t("feed.clear.text"),
      submit: t("feed.clear"),
      danger: true,
      async onSubmit(_, signal) {
        count = (await del(`/users/${id}/posts`, { signal, slow: true })).deleted;
      },
    });
    if (!cleared) return;
    toast(t("feed.clear.done", { count }));
    await onCleared();
  }
  return button(t("feed.clear"), clear, { class: "small danger" });
}

/**
 * A moderator's button that suspends or restores someone, and then calls onChange. It is hidden
 * for someone whom the moderator does not outrank.
 * @param {{id: number, username: string}} person
 * @param {() => unknown} onChange Should lead to a call of the result's `update`.
 */
export function suspensionButton({ id, username: name }, onChange) {
  const path = `/users/${id}/suspension`;
  let isSuspended = false;

  const suspend = () =>
    promptDialog({
      title: t("feed.suspend.title", { name }),
      text: t("feed.suspend.text"),
      label: t("feed.suspend.reason"),
      required: false,
      submit: t("feed.suspend"),
      danger: true,
      onSubmit: ({ answer }, signal) => put(path, { reason: answer }, { signal }),
    });

  const element = button("", async (signal) => {
    const restores = isSuspended;
    if (restores) await del(path, { signal });
    else if ((await suspend()) === null) return;
    toast(restores ? t("feed.restore.done", { name }) : t("feed.suspend.done", { name }));
    await onChange();
  });

  /** @param {boolean} suspended @param {Api.Role} role */
  function update(suspended, role) {
    isSuspended = suspended;
    element.hidden = !outranks(role);
    element.className = suspended ? "small" : "small danger";
    setText(element, suspended ? t("feed.restore") : t("feed.suspend"));
  }
  return Object.assign(element, { update });
}
