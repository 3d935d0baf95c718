import { patch } from "../../core/api.js";
import { t } from "../../core/i18n.js";
import { toast } from "../../ui/notify.js";
import { openFrame } from "./frame.js";
import { settingsForm } from "./settings-form.js";

/** @param {import("../../core/router.js").Page} page */
export default async function settings(page) {
  const live = await openFrame(page, "settings");
  /** @type {Record<string, unknown>} */
  let saved = { ...live.contest };
  const form = settingsForm(live.contest, t("ui.save"), async (values) => {
    // Only what was changed here is sent, which spares another operator's changes.
    const changed = Object.entries(values).filter(([name, value]) => value !== saved[name]);
    live.accept(await patch(live.path, Object.fromEntries(changed)));
    saved = values;
    toast(t("ui.saved"));
  });
  page.root.append(form);
}
