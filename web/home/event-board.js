/** The front page's contests and rushes. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasRole, session } from "../core/session.js";
import { keyedList } from "../ui/list.js";
import { stack } from "../ui/parts.js";
import { notice } from "../ui/states.js";
import { eventCard } from "./event-card.js";

/** @import { Listed } from "../core/events.js" */

// Each card that is followed takes one of the connection's topics, and keeps it after closing.
const MOST_FOLLOWED_OPEN = 6;
const MOST_FOLLOWED = 12;
const MOST_CLOSED = 6;

/** @param {AbortSignal} signal */
export function eventBoard(signal) {
  const [current, closed, empty] = [cards(signal), cards(signal), nothingYet()];
  const past = stack(h("h2", null, t("home.closed")), closed);

  /** @param {Listed[]} events */
  function show(events) {
    // One that closes while it is shown stays in its place.
    /** @param {Listed} event */
    const isPast = ({ state, path }) => state === "closed" && !current.seen.has(path);
    current.show(events.filter((event) => event.state !== "draft" && !isPast(event)));
    closed.show(events.filter(isPast).slice(0, MOST_CLOSED));
    empty.hidden = !current.hidden;
    past.hidden = closed.hidden;
  }
  const heading = h("h2", null, t("home.current"));
  return Object.assign(stack(heading, current, empty, past), { show });
}

/** A list in which a new card comes last, so as to move none.
 * @param {AbortSignal} signal */
function cards(signal) {
  const list = h("ul", { class: "grid" });
  /** @type {Map<Element, AbortController>} */
  const lives = new Map();
  /** The paths in the order that they were first shown. @type {Set<string>} */
  const seen = new Set();
  /** @type {Set<string>} */
  const followed = new Set();
  const draw = keyedList(list, {
    key: (/** @type {Listed} */ { path }) => path,
    create(event) {
      const life = new AbortController();
      signal.addEventListener("abort", () => life.abort(), { signal: life.signal });
      const card = eventCard(event, life.signal, followed.has(event.path));
      lives.set(card, life);
      return card;
    },
    update: (card, event) => card.update(event),
  });

  /** @param {Listed[]} events */
  function show(events) {
    const open = events.filter(({ state }) => state !== "closed").map(({ path }) => path);
    for (const path of open.filter((path) => !seen.has(path))) {
      const hasRoom = open.filter((other) => followed.has(other)).length < MOST_FOLLOWED_OPEN;
      if (hasRoom && followed.size < MOST_FOLLOWED) followed.add(path);
    }
    for (const { path } of events) seen.add(path);
    draw([...seen].flatMap((path) => events.filter((event) => event.path === path)));
    list.hidden = !events.length;
    for (const [card, life] of lives) if (!card.parentNode && lives.delete(card)) life.abort();
  }
  return Object.assign(list, { show, seen });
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
