import { del, put } from "../core/api.js";
import { setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/action.js";
import { confirmDialog } from "../ui/dialog.js";
import { toast } from "../ui/notify.js";

/**
 * A moderator's button that suspends or restores someone, and then calls onChange.
 * @param {{id: number, username: string}} person
 * @param {() => unknown} onChange Should lead to a call of the result's `update`.
 */
export function suspensionButton({ id, username: name }, onChange) {
  const path = `/users/${id}/suspension`;
  let isSuspended = false;

  const suspend = () =>
    confirmDialog({
      title: t("feed.suspend.title", { name }),
      text: t("feed.suspend.text"),
      submit: t("feed.suspend"),
      danger: true,
      onSubmit: () => put(path),
    });

  const element = button("", async () => {
    const restores = isSuspended;
    if (restores) await del(path);
    else if (!(await suspend())) return;
    toast(restores ? t("feed.restore.done", { name }) : t("feed.suspend.done", { name }));
    await onChange();
  });

  /** @param {boolean} suspended */
  function update(suspended) {
    isSuspended = suspended;
    element.className = suspended ? "small" : "small danger";
    setText(element, suspended ? t("feed.restore") : t("feed.suspend"));
  }
  return Object.assign(element, { update });
}
