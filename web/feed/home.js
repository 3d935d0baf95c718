import { t } from "../core/i18n.js";
import { loginUrl, navigate } from "../core/router.js";
import { member } from "../core/session.js";
import { linkButton } from "../ui/parts.js";
import { timelinePage } from "./timeline-page.js";

/** @param {Page} page */
export default function home(page) {
  if (!member()) return navigate(loginUrl(), { replace: true });
  const action = linkButton("/people", t("feed.people.title"));
  return timelinePage(page, "home", action);
}
