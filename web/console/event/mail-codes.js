/** Mailing the people of a roster their access codes. */
import { language, t } from "../../core/i18n.js";
import { session } from "../../core/session.js";
import { post } from "../../sdk/api.js";
import { button, disable } from "../../ui/action.js";
import { formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { callout } from "../../ui/parts.js";

/** @import { Live } from "./kind.js" */

/**
 * @param {Live} live
 * @param {string} [person] The ID of the only one to mail.
 */
export function askToMailCodes(live, person) {
  const title = person ? t("mail.codes.to", { person }) : t("mail.codes");

  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit(values, signal) {
    const done = await post(
      `${live.path}/roster/mail`,
      { ...values, person },
      { signal, slow: true },
    );
    const queued = t("mail.queued", { count: done.queued });
    if (!done.without_email) toast(queued);
    else toast(`${queued} ${t("mail.codes.without", { count: done.without_email })}`, "warn");
  }

  return formDialog(
    { title, text: t("mail.codes.advice"), submit: t("mail.test.send"), onSubmit },
    live.event.state === "draft" && callout("warn", t("mail.codes.draft")),
    field({
      name: "language",
      label: t("mail.codes.language"),
      value: language,
      options: [
        ["en", "English"],
        ["zh", "中文"],
      ],
    }),
    !person && field({ name: "only_absent", type: "checkbox", label: t("mail.codes.absent") }),
  );
}

/** @param {Live} live */
export function mailCodesButton(live) {
  const element = button(t("mail.codes"), () => askToMailCodes(live), { class: "small" });
  if (!session.logins.email) disable(element, t("mail.off").replace(/`/g, ""));
  return element;
}
