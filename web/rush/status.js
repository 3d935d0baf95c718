/** The head of a rush: its title, its clock and its counts. */
import { now } from "../core/clock.js";
import { h, redraw, setText } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { formatTime } from "../core/time.js";
import { countdown } from "../ui/countdown.js";
import { announce } from "../ui/notify.js";
import { stateBadge } from "../ui/parts.js";
import { PLATE_STATES } from "./board.js";
import { isPending, phaseOf } from "./lottery/phase.js";

/** @import { Board } from "./board.js" */

/** @param {Api.Rush} rush */
export const isYetToOpen = ({ opens_at }) => Date.parse(opens_at ?? "") > now();

/** Why nobody can claim just now, if that is so. @param {Api.Rush} rush */
export function whyNotOpen(rush) {
  const { state, opens_at, time_zone } = rush;
  if (state === "open") return isPending(rush) ? t("rush.ticket.first") : undefined;
  if (state !== "scheduled" || !opens_at) return t(`rush.off.${state}`);
  return t("rush.off.until", { time: formatTime(opens_at, time_zone) });
}

/** Free, held and sold, as numbers over a bar. */
export function countsBar() {
  const parts = PLATE_STATES.map((state) => ({
    state,
    number: h("b"),
    share: h("i", { class: state }),
  }));
  const totals = parts.map(({ state, number }) =>
    h("p", { class: `stat ${state}` }, number, t(`rush.plate.${state}`)),
  );
  const shares = parts.map(({ share }) => share);
  const element = h("div", { class: "rush-counts" }, totals, h("div", null, shares));

  /** @param {Api.PlateCounts} counts */
  function update(counts) {
    for (const { state, number, share } of parts) {
      setText(number, formatNumber(counts[state]));
      share.style.flexGrow = String(counts[state]);
    }
  }
  return Object.assign(element, { update });
}

/** @param {Board} board @param {AbortSignal} signal */
export function statusHeader(board, signal) {
  const { rush } = board;
  const title = h("h1", { class: "headline" });
  const [clock, counts] = [h("div", { class: "rush-clock" }), countsBar()];
  let announced = rush.state;

  board.onChange(() => {
    const { state, opens_at, closes_at, next_release_at, time_zone } = rush;
    setText(title, rush.title);
    counts.update(rush.counts);
    const key = [state, opens_at, closes_at, next_release_at, time_zone, stockOf(rush)];
    redraw(clock, [key, isYetToOpen(rush), phaseOf(rush)], () => timing(board, signal));
    if (state !== announced) announce(headlineOf(rush));
    announced = state;
  });
  return h("header", { class: "rush-status", "data-theme": "dark" }, title, clock, counts);
}

/** @param {Api.Rush} rush */
const headlineOf = (rush) =>
  isPending(rush) ? t(`rush.draw.phase.${phaseOf(rush)}`) : t(`rush.now.${rush.state}`);

/** @param {Api.Rush} rush */
function stockOf({ state, counts, next_release_at }) {
  if (state === "closed" && !counts.held) return "settled";
  if (counts.free) return "open";
  return counts.sold && !counts.held && !next_release_at ? "soldOut" : "gone";
}

/** @param {Board} board @param {AbortSignal} signal */
function timing({ rush, openByClock }, signal) {
  const { state, opens_at, closes_at, next_release_at, time_zone } = rush;
  /** @param {Child} headline @param {string} detail */
  const lines = (headline, detail) => [
    h("p", { class: "row" }, stateBadge(state), h("strong", null, headline)),
    h("p", { class: "muted small" }, detail),
  ];
  /** @param {string} instant */
  const at = (instant) => ({ time: formatTime(instant, time_zone) });

  if (state === "scheduled" && opens_at) {
    const left = countdown(opens_at, signal, openByClock);
    const label = isPending(rush) ? t("rush.draw.in") : t("time.until.scheduled");
    return lines([label, " ", left], t("rush.opensAt", at(opens_at)));
  }
  if (state === "paused" && opens_at && isYetToOpen(rush)) {
    return lines(t("rush.now.paused"), t("rush.dueAt", at(opens_at)));
  }
  if (state === "open" && isPending(rush)) return lines(headlineOf(rush), t("rush.ticket.first"));
  const stock = stockOf(rush);
  if (stock === "settled") return lines(t("rush.now.closed"), t("rush.advice.settled"));
  if (state !== "open") return lines(t(`rush.now.${state}`), t(`rush.advice.${state}`));
  const more = next_release_at && t("rush.moreAt", at(next_release_at));
  if (!closes_at || stock === "soldOut")
    return lines(t(`rush.now.${stock}`), more || t(`rush.advice.${stock}`));
  const left = countdown(closes_at, signal);
  return lines([t("time.until.open"), " ", left], more || t("rush.closesAt", at(closes_at)));
}
