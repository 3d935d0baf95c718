/** Copying an event into a draft. */

import { t } from "../../core/i18n.js";
import { navigate } from "../../core/router.js";
import { post } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { panel, row } from "../../ui/parts.js";
import { whoOf } from "./lists.js";

/** @import { EventConsole } from "./kind.js" */

/** @param {EventConsole} live */
export function copyPanel(live) {
  const start = button(t("event.copy.start"), () => askToCopy(live), { class: "small" });
  return panel(t("event.copy"), t("event.copy.advice"), row(start));
}

/** @param {EventConsole} live */
async function askToCopy({ kind, event, path, signal }) {
  /** @param {string} owner @param {string} name */
  const choice = (owner, name) =>
    field({
      name,
      type: "checkbox",
      value: true,
      label: t(`${owner}.copy.${name}`),
      hint: t(`${owner}.copy.${name}.hint`),
    });
  let id = 0;
  await formDialog(
    {
      title: t("event.copy"),
      text: t("event.copy.text"),
      submit: t("event.copy.do"),
      onSubmit: async (values, signal) => {
        ({ id } = await post(`${path}/copies`, values, { signal, slow: true }));
      },
    },
    field({
      name: "title",
      label: t(`${kind.name}.setting.title`),
      value: t("event.copy.title", { title: event.title }),
      maxlength: 200,
      required: true,
    }),
    kind.copies?.map((name) => choice(kind.name, name)),
    whoOf(event) === "roster" && choice("event", "roster"),
  );
  if (id && !signal.aborted) navigate(`/console${path.replace(/\d+$/, String(id))}`);
}
