/** The last question before an account is erased. */

import { t } from "../core/i18n.js";
import { confirmDialog } from "../ui/dialog.js";
import { callout } from "../ui/parts.js";
import { usernameField } from "./fields.js";

/** @param {string} name */
const folded = (name) => name.normalize("NFKC").replace(/\s/g, "").toLowerCase();

/**
 * For its owner or an admin. Has the name typed, and resolves with whether the account was erased.
 * @param {string} name @param {string} text @param {(signal: AbortSignal) => Promise<unknown>} erase
 */
export function askToErase(name, text, erase) {
  /** @param {Values} values @param {AbortSignal} signal */
  function onSubmit({ username }, signal) {
    if (folded(username) === folded(name)) return erase(signal);
    throw { code: "confirmation_required", field: "username" };
  }
  return confirmDialog(
    {
      title: t("account.erase.ask", { name }),
      text,
      submit: t("account.erase.do"),
      danger: true,
      onSubmit,
    },
    callout("warn", t("erasure.backups")),
    usernameField({ label: t("account.erase.confirm"), hint: name, autocomplete: "off" }),
  );
}
