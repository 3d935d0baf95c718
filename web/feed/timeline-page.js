import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { loginUrl, navigate } from "../core/router.js";
import { member } from "../core/session.js";
import { linkButton } from "../ui/parts.js";
import { notice } from "../ui/states.js";
import { composer } from "./composer.js";
import { layout } from "./layout.js";
import { Timeline } from "./timeline.js";

/** The public timeline or the reader's own, under the box for a new post. @param {Page} page */
export default function timelinePage(page) {
  const topic = location.pathname.startsWith("/feed/home") ? "home" : "public";
  if (topic === "home" && !member()) return navigate(loginUrl(), { replace: true });
  const action = topic === "home" && linkButton("/people", t("feed.people.title"));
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
