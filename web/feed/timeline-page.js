import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { notice } from "../ui/states.js";
import { composer } from "./composer.js";
import { layout } from "./layout.js";
import { Timeline } from "./timeline.js";

/**
 * A page that is a timeline under the box for a new post.
 * @param {Page} page
 * @param {"public" | "home"} topic
 * @param {Element} [action] What to do while it is empty.
 */
export function timelinePage(page, topic, action) {
  const title = t(`feed.${topic}.title`);
  const empty = notice({
    title: t(`feed.${topic}.empty`),
    text: t(`feed.${topic}.advice`),
    action,
  });
  const timeline = new Timeline({ topic, path: `/timelines/${topic}`, empty }, page.signal);
  page.setTitle(title);
  layout(
    page,
    h("h1", { class: "sr-only" }, title),
    composer((post) => timeline.add(post)),
    timeline.element,
  );
  return timeline.start();
}
