/** The front page: what is live now. */
import { watch } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { listEvents, mergeEvents } from "../core/events.js";
import { t } from "../core/i18n.js";
import { view } from "../ui/view.js";
import { eventBoard } from "./event-board.js";
import { latestPosts } from "./latest-posts.js";

const BARS = [22, 40, 31, 62, 88, 54, 100, 72, 44, 80, 58, 30, 46, 20];

/** @param {import("../core/router.js").Page} page */
export default async function front({ root, signal, setTitle }) {
  setTitle(t("nav.now"));
  const [region, board] = [h("div", { class: "stack" }), eventBoard(signal)];
  fill(root, hero(), h("div", { class: "home-columns" }, region, latestPosts(signal)));
  // The lists also come without a live connection, which a full node may refuse.
  const lists = view(region, listEvents, draw, signal);

  /** @param {import("../core/events.js").Listed[]} events */
  function draw(events) {
    board.show(events);
    watch("published", ({ snapshot }) => snapshot && board.show(mergeEvents(snapshot)), signal);
    return board;
  }
  await lists.ready;
}

function hero() {
  const bars = BARS.map((height, i) =>
    h("i", { style: { height: `${height}%`, "animation-delay": `${-i * 0.37}s` } }),
  );
  return h(
    "div",
    { class: "home-hero" },
    h("div", { class: "stack" }, h("h1", null, t("home.title")), h("p", null, t("home.lead"))),
    h("div", { class: "home-noise" }, bars),
  );
}
