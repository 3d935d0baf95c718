import { warnings } from "../../console/import.js";
import { patch } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { toast } from "../../ui/notify.js";
import { openOffice } from "./office.js";
import { settingsForm } from "./settings-form.js";

/** @param {HTMLFormElement} form */
const contentOf = (form) =>
  JSON.stringify(
    [...form.elements].map((control) => [Object(control).value, Object(control).checked]),
  );

/** @param {import("../../core/router.js").Page} page */
export default async function settings(page) {
  const { rush, path, onSettings, readSettings } = await openOffice(page, "settings");
  const warning = h("div", { role: "status" });
  const effects = h("div", { role: "status" });
  const build = () => settingsForm(t("ui.save"), save, rush);
  let shown = build();
  /** The form as it was drawn or last saved: its content, and the settings that this means. */
  let [untouched, saved] = [contentOf(shown), new Map(Object.entries(rush))];
  /** The fields that have been typed in, even if only to put them back. */
  const edited = new Set();

  /** Only what was changed is sent, so that it undoes no other clerk's change.
   * @param {object} all @param {AbortSignal} signal */
  async function save(all, signal) {
    const [content, entries] = [contentOf(shown), Object.entries(all)];
    const changed = entries.filter(
      ([name, value]) => edited.has(name) || value !== saved.get(name),
    );
    fill(effects);
    const { notes = [] } = await patch(path, Object.fromEntries(changed), { signal, slow: true });
    [untouched, saved] = [content, new Map(entries)];
    if (contentOf(shown) === content) edited.clear();
    toast(t("ui.saved"));
    if (notes.length > 0) fill(effects, warnings(notes)).scrollIntoView({ block: "nearest" });
    readSettings();
  }

  /** Shows what others have saved, unless that would lose something typed. */
  function follow() {
    if (shown.send.matches("[aria-busy=true]")) return;
    const fresh = build();
    const [theirs, mine] = [contentOf(fresh), contentOf(shown)];
    const isNews = theirs !== untouched && theirs !== mine;
    const isEdited = mine !== untouched;
    fill(warning, isNews && isEdited && h("p", { class: "callout warn" }, t("rush.set.changed")));
    if (!isNews || isEdited) return;
    const focused = [...shown.elements].indexOf(/** @type {Element} */ (document.activeElement));
    shown.replaceWith(fresh);
    [shown, untouched, saved] = [fresh, theirs, new Map(Object.entries(rush))];
    edited.clear();
    Object(fresh.elements[focused]).focus?.({ preventScroll: true });
  }

  onSettings(follow);
  page.root.addEventListener("input", ({ target }) => edited.add(Object(target).name));
  page.root.append(shown, warning, effects);
}
