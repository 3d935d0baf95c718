import { t } from "../../core/i18n.js";
import { del } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";

/**
 * Undoes the import of a wrong file, which is possible only in a draft.
 * @param {import("./live-rush.js").RushConsole} live
 * @param {"plates" | "roster"} name
 * @param {() => unknown} onCleared
 */
export function clearButton({ event: rush, path, onChange }, name, onCleared) {
  const ask = () =>
    confirmDialog({
      title: t(`rush.${name}.clear.ask`),
      text: t("rush.clearAll.text"),
      submit: t("rush.clearAll"),
      danger: true,
      onSubmit: (_, signal) => del(`${path}/${name}`, { signal }).then(onCleared),
    });
  const element = button(t("rush.clearAll"), ask, { class: "danger small" });
  onChange(() => {
    element.hidden = rush.state !== "draft";
  });
  return element;
}
