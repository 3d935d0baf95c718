import { post } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { navigate } from "../../core/router.js";
import { hint } from "./parts.js";
import { settingsForm } from "./settings-form.js";

/** @param {import("../../core/router.js").Page} page */
export default function create({ root, signal, setTitle }) {
  setTitle(t("console.new.contest"));
  const form = settingsForm({}, t("contest.create"), async (settings, pressed) => {
    const { id } = await post("/contests", settings, { signal: pressed });
    if (!signal.aborted) navigate(`/console/contests/${id}`, { replace: true });
  });
  fill(root, h("h1", null, t("console.new.contest")), hint(t("contest.create.advice")), form);
}
