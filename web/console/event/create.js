/** The first step of a new event. */

import { fill, h } from "../../core/dom.js";
import { COLLECTIONS } from "../../core/events.js";
import { t } from "../../core/i18n.js";
import { navigate } from "../../core/router.js";
import { post } from "../../sdk/api.js";
import { muted } from "../../ui/parts.js";
import { settingsForm } from "./settings-form.js";

/** @param {Page} page @param {import("./kind.js").Kind} kind */
export default function create(page, kind) {
  const [path, title] = [`/${COLLECTIONS[kind.name]}`, t(`console.new.${kind.name}`)];
  const form = settingsForm(kind, undefined, async (settings, signal) => {
    const { id } = await post(path, settings, { signal });
    if (!page.signal.aborted) navigate(`/console${path}/${id}`, { replace: true });
  });
  const advice = muted(t(`${kind.name}.create.advice`));
  page.setTitle(title);
  fill(page.root, h("h1", null, title), advice, form);
}
