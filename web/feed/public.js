import { timelinePage } from "./timeline-page.js";

/** @param {Page} page */
export default function everyone(page) {
  return timelinePage(page, "public");
}
