/** A lottery for a hall: the countdown, the dealing, and then every place in turn. */

import { fill, h, redraw, setText } from "../../core/dom.js";
import { formatNumber, t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { every } from "../../core/timers.js";
import { countdown } from "../../ui/countdown.js";
import { loopbackWarning } from "../../ui/loopback.js";
import { projectorScreen, qrCode, shortAddress } from "../../ui/projector.js";
import { notFound } from "../../ui/states.js";
import { followBoard } from "../board.js";
import { phaseOf, ticketsIn } from "../lottery/phase.js";
import { plateFace } from "../plate.js";
import { readDraw, refreshByPhase } from "./record.js";

/** @import { Draw } from "./record.js" */

const PLACES_SHOWN = 12;
const TURN_PAGE_MS = 8_000;

/** @param {Page} page */
export default async function projector(page) {
  const { root, params, signal, setTitle } = page;
  const board = await followBoard(params.id, signal);
  const { rush, path } = board;
  if (rush.start !== "lottery") throw notFound();
  const [title, main, total, invitation] = [h("h1"), h("div"), h("b"), h("div")];
  const values = h("div", { class: "rush-stage-values" });
  const progress = h("progress", { "aria-label": t("rush.draw.phase.dealing") });
  /** @type {Draw | undefined} */
  let draw;
  let first = 0;
  let isTurning = false;

  function centre() {
    const phase = phaseOf(rush);
    if (draw?.record.phase === "done" && draw.rows.length) return places(draw, first);
    const isCounting = phase === "tickets" && rush.opens_at;
    return h(
      "div",
      { class: "rush-stage-notice" },
      h("p", null, isCounting ? t("rush.draw.in") : t(`rush.draw.phase.${phase}`)),
      isCounting && countdown(rush.opens_at ?? "", signal),
      phase === "dealing" && progress,
    );
  }

  function show() {
    const { secret, beacon } = draw?.record ?? {};
    const { commitment, dealt = 0, tickets = 0 } = rush.lottery ?? {};
    const way = phaseOf(rush) === "tickets" ? path : `${path}/lottery`;
    setTitle(rush.title);
    setText(title, rush.title);
    setText(total, formatNumber(ticketsIn(rush)));
    progress.value = dealt / (tickets || 1);
    redraw(main, [phaseOf(rush), rush.opens_at, draw?.record.phase, first], centre);
    redraw(invitation, way, () => [
      h("b", null, way === path ? t("rush.draw.scan") : t("rush.draw.scanToCheck")),
      qrCode(way, t("rush.draw.qr")),
      h("a", { href: way }, shortAddress(way)),
    ]);
    const shown = Object.entries({ commitment, secret, beacon }).filter(([, text]) => text);
    redraw(values, shown, () =>
      shown.map(([name, text]) => h("p", null, t(`rush.draw.${name}`), " ", h("code", null, text))),
    );
  }

  /** @param {Draw} latest */
  function onData(latest) {
    draw = latest;
    if (draw.record.phase === "done" && !isTurning) {
      isTurning = true;
      every(TURN_PAGE_MS, turnPage, signal);
    }
    show();
  }

  function turnPage() {
    first = first + PLACES_SHOWN < (draw?.rows.length ?? 0) ? first + PLACES_SHOWN : 0;
    show();
  }

  refreshByPhase(
    board,
    resource((signal) => readDraw(path, signal), { signal, onData, isRead: !rush.lottery }),
  );
  board.onChange(show);
  const count = h("p", { class: "stat" }, total, t("rush.draw.tickets"));
  const side = h("div", { class: "rush-stage-side" }, count, loopbackWarning(), invitation);
  fill(root, projectorScreen(page, { path, event: rush }, "rush-stage", title, main, values, side));
}

/** @param {Draw} draw @param {number} first */
function places({ rows, plates }, first) {
  const shown = rows.filter(({ place }) => place > first && place <= first + PLACES_SHOWN);
  const items = shown
    .sort((a, b) => a.place - b.place)
    .map(({ place, ticket, status, plate }, i) => {
      const won = status === "dealt" && plates.get(plate);
      return h(
        "li",
        { style: { "--turn": i } },
        h("span", { class: "muted" }, formatNumber(place)),
        h("b", null, t("rush.draw.ticket", { ticket: String(ticket) })),
        won ? plateFace(won) : h("span", { class: "muted" }, t(`rush.draw.short.${status}`)),
      );
    });
  return h("ol", { class: "stack tight rush-stage-places" }, items);
}
