import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { loginUrl, navigate } from "../core/router.js";
import { member } from "../core/session.js";
import { timelinePage } from "./timeline-page.js";

/** @param {Page} page */
export default function home(page) {
  if (!member()) return navigate(loginUrl(), { replace: true });
  const action = h("a", { class: "button", href: "/people" }, t("feed.people.title"));
  return timelinePage(page, "home", action);
}
