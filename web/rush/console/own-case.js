/** The case that a clerk has taken. The server says which, so it outlasts a reload. */

import { liveView } from "../../console/event/updates.js";
import { moment, titleRow } from "../../console/parts.js";
import { now } from "../../core/clock.js";
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { del, get, post } from "../../sdk/api.js";
import { logFault } from "../../sdk/errors.js";
import { button, press } from "../../ui/action.js";
import { countdown } from "../../ui/countdown.js";
import { muted, row, stack } from "../../ui/parts.js";
import { guardMoved } from "../../ui/taps.js";
import { plateFace } from "../plate.js";
import { askToReject, decide } from "./decide.js";
import { commonColumns } from "./parts.js";

/** @import { RushConsole } from "./live-rush.js" */

/** @param {RushConsole} live @param {() => unknown} onMoved */
export function ownCase(live, onMoved) {
  const { path, totals, signal: onPage } = live;
  const element = h("section", { class: "card", tabindex: -1, "aria-label": t("rush.case") });
  const body = stack();
  /** @type {Api.HoldRecord | undefined} */
  let taken;
  /** Why there is no case. @type {"advice" | "none" | "lapsed" | "gone"} */
  let why = "advice";
  let isActing = false;
  /** A page that only shows the case of another tab must not put it back. */
  let hasActed = false;

  /** @param {{holds: Api.HoldRecord[]}} mine */
  function draw({ holds }) {
    // Between a decision and the next case there is none, which is no news.
    if (isActing) return body;
    if (taken) why = Date.parse(taken.lease_ends_at ?? "") <= now() ? "lapsed" : "gone";
    taken = holds.find(({ hold_id }) => hold_id === taken?.hold_id) ?? holds[0];
    return show();
  }

  function show() {
    guardMoved(body, () => redraw(body, taken ?? why, () => (taken ? caseOf(taken) : idle())));
    return body;
  }

  /** A button that changes whose case is whose.
   * @param {string} label @param {Run} run @param {string} look */
  function move(label, run, look) {
    /** @param {AbortSignal} signal */
    async function act(signal) {
      isActing = hasActed = true;
      try {
        await run(signal);
      } finally {
        isActing = false;
        onMoved();
        await mine.reload();
      }
    }
    return button(label, act, { class: look });
  }

  function finish() {
    [taken, why] = [undefined, "advice"];
  }

  /** @param {AbortSignal} signal */
  async function takeNext(signal) {
    finish();
    if (onPage.aborted) return;
    taken = await post(`${path}/reviews/next`, undefined, { signal });
    if (!taken) why = "none";
  }

  /** @param {AbortSignal} signal */
  async function putBack(signal) {
    if (taken) await del(`${path}/reviews/${taken.hold_id}`, { signal });
    finish();
  }

  const idle = () => [
    h("h2", null, t("rush.case")),
    muted(t(`rush.case.${why}`)),
    h("p", null, move(t("rush.case.take"), takeNext, "primary")),
  ];

  /** @param {Api.HoldRecord} hold */
  function caseOf(hold) {
    const hold_ids = [hold.hold_id];
    /** @type {Run} */
    const approve = (signal) =>
      decide(live, { hold_ids, decision: "approve" }, signal).then(() => takeNext(signal));
    /** @type {Run} */
    const reject = async (signal) => (await askToReject(live, hold_ids)) && takeNext(signal);
    const left = hold.lease_ends_at && countdown(hold.lease_ends_at, onPage);
    return [
      titleRow(
        t("rush.case"),
        left && h("span", { class: "muted" }, t("rush.case.left"), " ", left),
      ),
      h("div", { class: "rush-case" }, plateFace(hold), facts(live, hold)),
      row(
        move(t("rush.case.approve"), approve, "primary"),
        move(t("rush.case.reject"), reject, "danger"),
        move(t("rush.case.return"), putBack, "quiet"),
      ),
    ];
  }

  const mine = liveView(live, element, (signal) => get(`${path}/reviews/mine`, { signal }), draw);

  let inQueue = totals.review;
  live.onChange(() => {
    if (why === "none" && totals.review > inQueue) {
      why = "advice";
      show();
    }
    inQueue = totals.review;
  });

  // A page that is only drawn afresh keeps its case. If this fails, it goes back when its time is up.
  const { pathname } = location;
  onPage.addEventListener("abort", () => {
    if (hasActed && location.pathname !== pathname) press(element, putBack, { onError: logFault });
  });
  return element;
}

/** @param {RushConsole} live @param {Api.HoldRecord} hold */
function facts(live, hold) {
  const { person, hold: number } = commonColumns(live);
  const claimed = { label: t("rush.claimed"), cell: () => moment(live, hold.created_at) };
  const rows = [person, number, claimed].map(({ label, cell }) => [
    h("dt", null, label),
    h("dd", null, cell(hold)),
  ]);
  const element = h("dl", { class: "console-facts" }, rows);
  // Leaving this page would put the case back.
  for (const link of element.querySelectorAll("a")) link.target = "_blank";
  return element;
}
