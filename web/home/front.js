/** The front page: what is live now. */
import { fill, h } from "../core/dom.js";
import { listEvents } from "../core/events.js";
import { t } from "../core/i18n.js";
import { hasRole, session } from "../core/session.js";
import { load, notice } from "../ui/states.js";
import { eventCard } from "./event-card.js";
import { latestPosts } from "./latest-posts.js";

// Each card that is followed takes one of the connection's topics.
const MOST_FOLLOWED = 6;
const MOST_CLOSED = 6;
const BARS = [22, 40, 31, 62, 88, 54, 100, 72, 44, 80, 58, 30, 46, 20];

/** @param {import("../core/router.js").Page} page */
export default async function front({ root, signal, setTitle }) {
  setTitle(t("nav.now"));
  const events = h("div", { class: "stack" });
  fill(root, hero(), h("div", { class: "home-columns" }, events, latestPosts(signal)));
  await load(events, async () => sections(await listEvents(signal), signal));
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

/** @param {import("../core/events.js").Listed[]} events @param {AbortSignal} signal */
function sections(events, signal) {
  const current = events
    .filter(({ state }) => state !== "draft" && state !== "closed")
    .map((event, i) => eventCard(event, signal, i < MOST_FOLLOWED));
  const closed = events
    .filter(({ state }) => state === "closed")
    .slice(0, MOST_CLOSED)
    .map((event) => eventCard(event, signal, false));
  return [
    h("h2", null, t("home.current")),
    current.length ? h("ul", { class: "grid" }, current) : nothingYet(),
    closed.length > 0 && [h("h2", null, t("home.closed")), h("ul", { class: "grid" }, closed)],
  ];
}

function nothingYet() {
  const organiser = hasRole("operator");
  const text = organiser ? t("home.empty.organiser") : t("home.empty.visitor");
  const label = organiser ? t("home.empty.start") : t("home.empty.login");
  const action =
    (organiser || !session.user) &&
    h("a", { class: organiser ? "button primary" : "button", href: "/console" }, label);
  return h("div", { class: "card" }, notice({ title: t("home.empty"), text, action }));
}
