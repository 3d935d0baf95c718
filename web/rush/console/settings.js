import { patch } from "../../core/api.js";
import { t } from "../../core/i18n.js";
import { reload } from "../../core/router.js";
import { toast } from "../../ui/notify.js";
import { openOffice } from "./office.js";
import { settingsForm } from "./settings-form.js";

/** @param {import("../../core/router.js").Page} page */
export default async function settings(page) {
  const { rush, path } = await openOffice(page, "settings");
  const saved = new Map(Object.entries(rush));

  /** Only what was changed is sent, so that it undoes no other clerk's change. @param {object} all */
  async function save(all) {
    const changed = Object.entries(all).filter(([name, value]) => value !== saved.get(name));
    await patch(path, Object.fromEntries(changed), { slow: true });
    toast(t("ui.saved"));
    await reload();
    document.querySelector("form")?.querySelector("button")?.focus({ preventScroll: true });
  }
  page.root.append(settingsForm(t("ui.save"), save, rush));
}
