/** The front page: what is live now. */

import { watchSnapshots } from "../core/connection.js";
import { fill, h, setText } from "../core/dom.js";
import { listEvents, mergeEvents } from "../core/events.js";
import { t } from "../core/i18n.js";
import { isNamed, onSite, site } from "../core/site.js";
import { stack } from "../ui/parts.js";
import { view } from "../ui/view.js";
import { eventBoard } from "./event-board.js";
import { latestPosts } from "./latest-posts.js";

const BARS = [22, 40, 31, 62, 88, 54, 100, 72, 44, 80, 58, 30, 46, 20];

/** @param {Page} page */
export default async function front({ root, signal, setTitle }) {
  setTitle(t("nav.now"));
  const [region, board] = [stack(), eventBoard(signal)];
  const columns = h("div", { class: "stack home-columns" }, region);
  fill(root, hero(signal), columns);
  showFeedIn(columns, signal);
  // The lists also come without a live connection, which a full node may refuse.
  const lists = view(region, listEvents, draw, signal);

  /** @param {import("../core/events.js").Listed[]} events */
  function draw(events) {
    board.show(events.filter(({ listed }) => listed));
    watchSnapshots("published", (lists) => board.show(mergeEvents(lists)), signal);
    return board;
  }
  await lists.ready;
}

/** The latest posts, for as long as the site has a feed.
 * @param {HTMLElement} columns @param {AbortSignal} signal */
function showFeedIn(columns, signal) {
  /** @type {AbortController | undefined} */
  let shown;
  signal.addEventListener("abort", () => shown?.abort());
  onSite(() => {
    columns.classList.toggle("home-wide", !site.feed);
    if (site.feed === Boolean(shown)) return;
    shown?.abort();
    shown = site.feed ? new AbortController() : undefined;
    if (shown) columns.append(latestPosts(shown.signal));
    else columns.lastChild?.remove();
  }, signal);
}

/** @param {AbortSignal} signal */
function hero(signal) {
  const [title, lead] = [h("h1"), h("p")];
  onSite(() => {
    setText(title, isNamed() ? site.name : t("home.title"));
    setText(lead, isNamed() || !site.feed ? t("home.lead.own") : t("home.lead"));
  }, signal);
  const bars = BARS.map((height, i) =>
    h("i", { style: { height: `${height}%`, "animation-delay": `${-i * 0.37}s` } }),
  );
  return h(
    "div",
    { class: "home-hero" },
    stack(title, lead),
    h("div", { class: "home-noise" }, bars),
  );
}
