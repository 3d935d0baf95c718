import { timelinePage } from "./timeline-page.js";

/** @param {import("../core/router.js").Page} page */
export default function everyone(page) {
  return timelinePage(page, "public");
}
