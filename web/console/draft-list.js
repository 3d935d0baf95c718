/** What the pages of imported lists share. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { del } from "../sdk/api.js";
import { button } from "../ui/action.js";
import { confirmDialog } from "../ui/dialog.js";
import { shownWhile } from "./event/updates.js";

/** A small file to start from. The mark at its start tells Excel that it is UTF-8.
 * @param {string} name @param {string} rows */
export function exampleLink(name, rows) {
  const href = `data:text/csv,${encodeURIComponent(`\ufeff${rows}`)}`;
  return h("p", null, h("a", { href, download: `${name}.csv` }, t("event.example")));
}

/**
 * Undoes the import of a wrong file, which is possible only in a draft.
 * @param {import("./event/kind.js").Live} live
 * @param {string} name The list's, in the API.
 * @param {string} title The question.
 * @param {() => unknown} onCleared
 */
export function clearButton(live, name, title, onCleared) {
  const ask = () =>
    confirmDialog({
      title,
      text: t("event.clearAll.text"),
      submit: t("event.clearAll"),
      danger: true,
      onSubmit: (_, signal) => del(`${live.path}/${name}`, { signal }).then(onCleared),
    });
  const element = button(t("event.clearAll"), ask, { class: "danger small" });
  return shownWhile(live, () => live.event.state === "draft", element);
}
