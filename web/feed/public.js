import { t } from "../core/i18n.js";
import { notice } from "../ui/states.js";
import { wall } from "./wall.js";

/** @param {import("../core/router.js").Page} page */
export default function everyone(page) {
  const empty = notice({ title: t("feed.public.empty"), text: t("feed.public.advice") });
  return wall(page, t("feed.public.title"), { topic: "public", path: "/timelines/public", empty });
}
