/** The front page: what is live now. */
import { watch } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { listEvents } from "../core/events.js";
import { t } from "../core/i18n.js";
import { refresher } from "../ui/refresher.js";
import { load } from "../ui/states.js";
import { eventBoard } from "./event-board.js";
import { latestPosts } from "./latest-posts.js";

const BARS = [22, 40, 31, 62, 88, 54, 100, 72, 44, 80, 58, 30, 46, 20];

/** @param {import("../core/router.js").Page} page */
export default async function front({ root, signal, setTitle }) {
  setTitle(t("nav.now"));
  const [region, board] = [h("div", { class: "stack" }), eventBoard(signal)];
  let published = 0;

  async function read() {
    const events = await listEvents(signal);
    published = events.filter(({ state }) => state !== "draft").length;
    board.show(events);
    return board;
  }
  fill(root, hero(), h("div", { class: "home-columns" }, region, latestPosts(signal)));
  await load(region, read);

  // After a failure the list stays as it was.
  const refresh = refresher(read);
  /** @param {import("../core/connection.js").Frame} frame */
  const compare = ({ snapshot }) =>
    snapshot && snapshot.contests + snapshot.rushes !== published && refresh();
  watch("published", compare, signal);
  // The topic does not tell of a new title, or of the state of a card that is not followed.
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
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
