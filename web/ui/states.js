/** What a view shows in place of its content: loading, empty or refused. */

import { h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { ApiError } from "../sdk/api.js";
import { isTemporary, logFault } from "../sdk/errors.js";
import { linkButton, muted } from "./parts.js";

export const loading = () => h("p", { class: "loading", role: "status" }, t("ui.loading"));

/**
 * An empty or closed view: what is the case, and what to do about it.
 * @param {{title: string, text?: string, action?: Child, heading?: "h1" | "p"}} content
 */
export const notice = ({ title, text, action, heading = "p" }) =>
  h(
    "div",
    { class: "notice" },
    h(heading, { class: "notice-title" }, title),
    text && muted(text),
    action,
  );

/** Thrown by a page, this shows the not-found page. */
export const notFound = () => new ApiError({ code: "not_found" }, 404);

/**
 * A view that could not be loaded.
 * @param {unknown} error
 * @param {() => unknown} [retry]
 * @param {"h1" | "p"} [heading]
 */
export function failure(error, retry, heading) {
  if (error instanceof ApiError && error.status === 404) {
    const action = linkButton("/", t("ui.home"));
    return notice({ title: t("ui.missing"), text: t("ui.missing.advice"), action, heading });
  }
  logFault(error);
  const action = retry && h("button", { type: "button", onclick: retry }, t("ui.retry"));
  const text = retry && isTemporary(error) ? t("ui.retrying") : errorText(error);
  return notice({ title: t("ui.failed"), text, action, heading });
}
