import { t } from "../core/i18n.js";
import { downloadLink } from "../ui/download.js";

/** Links to an export in both formats.
 * @param {string} path Without its extension. @param {string} [what] Tells it from others on the page. */
export const exportLinks = (path, what) =>
  ["XLSX", "CSV"].map((format) => {
    const label = t("event.export", { format });
    return downloadLink(label, `${path}.${format.toLowerCase()}`, {
      "aria-label": what && `${label}: ${what}`,
    });
  });
