/** The step "Who may take part". Saving leads back to the other steps. */
import { t } from "../../core/i18n.js";
import { navigate } from "../../core/router.js";
import { muted } from "../../ui/parts.js";
import { admissionOf } from "./admission.js";
import { pageOf } from "./frame.js";
import { liveSettings } from "./settings.js";

/** @param {Page} page @param {import("./kind.js").EventConsole} live */
export default function admission(page, live) {
  page.root.append(muted(t("event.admission.advice")));
  liveSettings(page, live, { only: admissionOf(live.kind), onSaved: () => navigate(pageOf(live)) });
}
