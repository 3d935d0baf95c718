/** An event's settings, which follow other operators' changes unless that would lose something typed. */

import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { hasRole } from "../../core/session.js";
import { patch } from "../../sdk/api.js";
import { toast } from "../../ui/notify.js";
import { callout } from "../../ui/parts.js";
import { warnings } from "../import.js";
import { copyPanel } from "./copy.js";
import { deletePanel } from "./delete.js";
import { settingsForm } from "./settings-form.js";
import { showAnswer } from "./updates.js";

/** @param {HTMLFormElement} form */
const contentOf = (form) =>
  JSON.stringify(
    [...form.elements].map((control) => [Object(control).value, Object(control).checked]),
  );

/** @param {Page} page @param {import("./kind.js").EventConsole} live */
export default function settings(page, live) {
  liveSettings(page, live);
  page.root.append(
    h(
      "div",
      { class: "event-columns" },
      hasRole("operator") && copyPanel(live),
      live.kind.settingsPanels?.(live),
      hasRole("operator") && deletePanel(live),
    ),
  );
}

/**
 * Adds the form to a page.
 * @param {Page} page @param {import("./kind.js").EventConsole} live
 * @param {{only?: import("./kind.js").SettingGroup, onSaved?: () => void}} [options]
 */
export function liveSettings(page, live, { only, onSaved } = {}) {
  const warning = h("div", { role: "status" });
  const effects = h("div", { role: "status" });
  const build = () => settingsForm(live.kind, live.event, save, only);
  let shown = build();
  /** The form as it was drawn or last saved: its content, and the settings that this means. */
  let untouched = contentOf(shown);
  /** @type {Values} */
  let saved = { ...live.event };
  /** The fields that have been typed in, even if only to put them back. */
  const edited = new Set();

  /** Only what was changed is sent, so that it undoes no other operator's change.
   * @param {Values} values @param {AbortSignal} signal */
  async function save(values, signal) {
    const content = contentOf(shown);
    const changed = Object.entries(values).filter(
      ([name, value]) => edited.has(name) || JSON.stringify(value) !== JSON.stringify(saved[name]),
    );
    fill(effects);
    const write = patch(live.path, Object.fromEntries(changed), { signal, slow: true });
    const { notes = [] } = await showAnswer(live, write);
    [untouched, saved] = [content, values];
    if (contentOf(shown) === content) edited.clear();
    toast(t("console.saved"));
    showLatest();
    if (notes.length > 0) fill(effects, warnings(notes)).scrollIntoView({ block: "nearest" });
    if (!page.signal.aborted) onSaved?.();
  }

  function showLatest() {
    const fresh = build();
    const [theirs, mine] = [contentOf(fresh), contentOf(shown)];
    const isNews = theirs !== untouched && theirs !== mine;
    const isEdited = mine !== untouched;
    const text = callout("warn", t("event.settings.changed"));
    fill(warning, isNews && isEdited && text);
    if (!isNews || isEdited) return;
    const focused = [...shown.elements].indexOf(/** @type {Element} */ (document.activeElement));
    shown.replaceWith(fresh);
    [shown, untouched, saved] = [fresh, theirs, { ...live.event }];
    edited.clear();
    Object(fresh.elements[focused]).focus?.({ preventScroll: true });
  }

  live.onEdit(() => shown.send.matches("[aria-busy=true]") || showLatest());
  page.root.addEventListener("input", ({ target }) => edited.add(Object(target).name));
  page.root.append(shown, warning, effects);
}
