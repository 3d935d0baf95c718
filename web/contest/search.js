import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

const TYPING_REST_MS = 250;

/**
 * Searches when typing rests, but not for the letters that an input method has yet to convert.
 * @param {string} value
 * @param {(text: string) => unknown} onSearch
 * @param {AbortSignal} signal
 */
export function searchBox(value, onSearch, signal) {
  let timer = 0;
  /** @param {Event} event */
  const typed = (event) => {
    clearTimeout(timer);
    if (event instanceof InputEvent && event.isComposing) return;
    timer = setTimeout(() => signal.aborted || onSearch(input.value.trim()), TYPING_REST_MS);
  };
  const input = h("input", {
    type: "search",
    value,
    maxlength: 100,
    placeholder: t("contest.search.hint"),
    "aria-label": t("contest.search"),
    oninput: typed,
    oncompositionend: typed,
  });
  return input;
}

/** The page number in an address. @param {URLSearchParams} query */
export const pageIn = (query) => Math.max(1, Number.parseInt(query.get("page") ?? "", 10) || 1);
