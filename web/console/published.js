import { t } from "../core/i18n.js";
import { toast } from "../ui/notify.js";

/** Says where the link is. Going there would lose a half-filled form on the present tab.
 * @param {string} dashboard The address of the event's dashboard. */
export function pointToLink(dashboard) {
  if (location.pathname !== dashboard) toast(t("console.published"));
}
