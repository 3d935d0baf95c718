import { patch } from "../../core/api.js";
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { toast } from "../../ui/notify.js";
import { openFrame } from "./frame.js";
import { settingsForm } from "./settings-form.js";

/** The form follows other operators' changes, unless it holds changes of its own.
 * @param {import("../../core/router.js").Page} page */
export default async function settings(page) {
  const live = await openFrame(page, "settings");
  /** The last change that was typed and has not been saved. @type {Event | undefined} */
  let unsaved;
  const region = h("div", { oninput: (/** @type {Event} */ event) => (unsaved = event) });

  function form() {
    /** @type {Record<string, unknown>} */
    let saved = { ...live.contest };
    return settingsForm(live.contest, t("ui.save"), async (values, signal) => {
      const sent = unsaved;
      // Only what was changed here is sent, which spares another operator's changes.
      const changed = Object.entries(values).filter(([name, value]) => value !== saved[name]);
      live.accept(await patch(live.path, Object.fromEntries(changed), { signal }));
      saved = values;
      if (unsaved === sent) unsaved = undefined;
      toast(t("ui.saved"));
      draw();
    });
  }

  function draw() {
    if (unsaved) return;
    const controls = () => [...region.querySelectorAll("input, select, button")];
    const focused = controls().findIndex((control) => control.matches(":focus"));
    if (redraw(region, live.contest.version, form)) Object(controls()[focused]).focus?.();
  }
  draw();
  live.onEdit(draw);
  page.root.append(region);
}
