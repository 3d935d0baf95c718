/** What cannot be undone: erasing an event's people, and deleting it. */

import { t } from "../../core/i18n.js";
import { navigate } from "../../core/router.js";
import { del } from "../../sdk/api.js";
import { button, disable } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { callout, panel, row } from "../../ui/parts.js";

/** @import { EventConsole } from "./kind.js" */

/** @param {EventConsole} live */
export function deletePanel(live) {
  const look = { class: "danger small" };
  const erase = button(t("event.erase"), () => askToErase(live), look);
  live.onChange(() => disable(erase, live.event.state !== "closed" && t("error.not_finished")));
  const remove = button(t("event.delete"), () => askToDelete(live), look);
  return panel(t("event.forget"), t("event.forget.advice"), row(erase, remove));
}

/** Has the title typed, unless it is only a draft, and resolves with whether it was done.
 * @param {EventConsole} live @param {"erase" | "delete"} what @param {string} path @param {string} text */
function ask({ event }, what, path, text) {
  const { title, state } = event;
  /** @param {Values} values @param {AbortSignal} signal */
  const onSubmit = ({ confirm = title }, signal) =>
    del(path, { query: { confirm }, signal, slow: true }).catch((error) => {
      if (error.code === "confirmation_required") error.field = "confirm";
      throw error;
    });
  return confirmDialog(
    {
      title: t(`event.${what}.ask`, { title }),
      text,
      submit: t(`event.${what}.do`),
      danger: true,
      onSubmit,
    },
    callout("warn", t("erasure.backups")),
    state !== "draft" &&
      field({
        name: "confirm",
        label: t("event.forget.confirm"),
        hint: title,
        required: true,
        autocomplete: "off",
      }),
  );
}

/** @param {EventConsole} live */
async function askToErase(live) {
  const text = `${t("event.erase.text")} ${t(`event.erase.stays.${live.kind.name}`)}`;
  if (await ask(live, "erase", `${live.path}/people`, text)) toast(t("event.erase.done"));
}

/** @param {EventConsole} live */
async function askToDelete(live) {
  const { title } = live.event;
  if (!(await ask(live, "delete", live.path, t("event.delete.text")))) return;
  navigate(`/console${live.path.replace(/\/\d+$/, "")}`);
  toast(t("event.delete.done", { title }));
}
