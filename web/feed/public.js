import { t } from "../core/i18n.js";
import { notice } from "../ui/states.js";
import { timelinePage } from "./timeline-page.js";

/** @param {import("../core/router.js").Page} page */
export default function everyone(page) {
  const empty = notice({ title: t("feed.public.empty"), text: t("feed.public.advice") });
  return timelinePage(page, t("feed.public.title"), {
    topic: "public",
    path: "/timelines/public",
    empty,
  });
}
