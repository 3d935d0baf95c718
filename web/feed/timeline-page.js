import { h } from "../core/dom.js";
import { composer } from "./composer.js";
import { layout } from "./layout.js";
import { Timeline } from "./timeline.js";

/**
 * A page that is a timeline under the box for a new post.
 * @param {import("../core/router.js").Page} page
 * @param {string} title
 * @param {import("./timeline.js").Source} source
 */
export function timelinePage({ root, signal, setTitle }, title, source) {
  const timeline = new Timeline(source, signal);
  setTitle(title);
  layout(
    root,
    h("h1", { class: "sr-only" }, title),
    composer((post) => timeline.add(post)),
    timeline.element,
  );
  return timeline.start();
}
