/** The first step of a new rush. */
import { post } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { navigate } from "../../core/router.js";
import { settingsForm } from "./settings-form.js";

/** @param {import("../../core/router.js").Page} page */
export default function create({ root, signal: onPage, setTitle }) {
  /** @param {object} settings @param {AbortSignal} signal */
  async function save(settings, signal) {
    const { id } = await post("/rushes", settings, { signal });
    if (!onPage.aborted) navigate(`/console/rushes/${id}`, { replace: true });
  }
  setTitle(t("console.new.rush"));
  fill(
    root,
    h("h1", null, t("console.new.rush")),
    h("p", { class: "muted" }, t("rush.create.advice")),
    settingsForm(t("rush.create"), save),
  );
}
