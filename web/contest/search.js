import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { onTyped } from "../ui/keys.js";

/** @param {string} value @param {(text: string) => unknown} onSearch */
export function searchBox(value, onSearch) {
  const input = h("input", {
    type: "search",
    value,
    maxlength: 100,
    placeholder: t("contest.search.hint"),
    "aria-label": t("contest.search"),
  });
  return onTyped(input, () => onSearch(input.value.trim()));
}
