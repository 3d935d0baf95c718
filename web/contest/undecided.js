/** How many ballots are provisional, and whether they could change a place. */

import { h, setText } from "../core/dom.js";
import { locale, t } from "../core/i18n.js";
import { resource } from "../core/resource.js";
import { categoryName } from "./categories.js";

/** @typedef {Pick<Api.Undecided, "provisional"> & Partial<Api.Undecided>} Undecided */

const REST_MS = 1_500;
const MOST_NAMED = 3;

/** @param {Undecided} undecided */
export function describeUndecided({ provisional, could_change_place, place = 0, categories }) {
  if (!provisional) return "";
  const count = t("contest.undecided", { count: provisional });
  if (could_change_place === undefined) return count;
  if (categories) return `${count} ${describeCategories(categories)}`;
  const effect = place ? t("contest.undecided.place", { place }) : t("contest.undecided.harmless");
  return `${count} ${effect}`;
}

/** Names the few with the highest places. @param {NonNullable<Undecided["categories"]>} categories */
function describeCategories(categories) {
  const named = [...categories].sort((a, b) => a.place - b.place).slice(0, MOST_NAMED);
  const others = categories.length - named.length;
  const places = named.map((category) =>
    t("contest.undecided.placeIn", { place: category.place, category: categoryName(category) }),
  );
  if (others) places.push(t("contest.undecided.others", { count: others }));
  const list = new Intl.ListFormat(locale).format(places);
  return t("contest.undecided.places", { places: list });
}

/**
 * A line that is hidden while nothing is undecided. Until the close, the public's has only the count,
 * which the topic brings: a crowd must not ask the server after every vote.
 * @param {import("./live-contest.js").LiveContest} live
 * @param {string} look
 * @param {{always?: boolean}} [options] Says what could change while the vote is still open.
 */
export function undecidedLine(live, look, { always = false } = {}) {
  const line = h("p", { class: look, hidden: true });
  const wantsEffect = () => live.provisional > 0 && (always || live.contest.state === "closed");
  /** @type {Undecided | undefined} */
  let effect;
  function draw() {
    line.hidden = !live.provisional;
    setText(line, describeUndecided({ ...effect, provisional: live.provisional }));
  }
  const { refresh } = resource(
    async (signal) => (wantsEffect() ? live.get("/undecided", {}, signal) : undefined),
    {
      signal: live.signal,
      restMs: REST_MS,
      onData(answer) {
        effect = answer;
        draw();
      },
    },
  );
  live.onChange(() => {
    if (wantsEffect()) refresh();
    else effect = undefined;
    draw();
  });
  return line;
}
