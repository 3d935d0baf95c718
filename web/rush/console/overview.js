/** A draft's steps, or a running rush's totals, activity and addresses. */

import { mayOpen } from "../../console/duties.js";
import { pageOf } from "../../console/event/frame.js";
import { sharePanels } from "../../console/event/share.js";
import { stepsOrDashboard } from "../../console/event/steps.js";
import { liveView } from "../../console/event/updates.js";
import { plot } from "../../console/plot.js";
import { h, redraw } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { formatDuration } from "../../core/time.js";
import { get } from "../../sdk/api.js";
import { panel, stat } from "../../ui/parts.js";
import { countsBar } from "../status.js";
import { lotteryPanel } from "./lottery.js";
import { moneyTotals } from "./money-totals.js";
import { outageNotice } from "./outages.js";
import { downloads } from "./parts.js";

/** @import { RushConsole, Totals } from "./live-rush.js" */

/** @param {Page} page @param {RushConsole} live */
export default function overview(page, live) {
  page.root.append(stepsOrDashboard(live, () => dashboard(live)));
}

/** @param {RushConsole} live */
function dashboard(live) {
  const counts = countsBar();
  const exports = h("div");
  live.onChange(() => {
    counts.update(live.event.counts);
    redraw(exports, live.event.entry, () => exportsPanel(live));
  });
  return [
    lotteryPanel(live),
    h("div", { class: "card" }, counts),
    queues(live),
    moneyTotals(live),
    outageNotice(live),
    activity(live),
    h("div", { class: "event-columns event-uneven" }, sharePanels(live), exports),
  ];
}

/** @param {RushConsole} live */
function queues(live) {
  /** @param {keyof Totals} name @param {string} [section] */
  function tile(name, section) {
    const { number, label, show } = stat(`rush.stat.${name}`);
    live.onChange(() => show(live.totals[name]));
    const text =
      section && mayOpen(pageOf(live, section))
        ? h("a", { href: pageOf(live, section) }, label)
        : label;
    return h("li", { class: "card stat" }, number, text);
  }
  const tiles = [tile("waiting", "line"), tile("review", "review"), tile("refunds", "deposits")];
  return h("ul", { class: "grid console-totals" }, tiles);
}

/** @param {RushConsole} live */
function activity(live) {
  const { event: rush, path } = live;
  const element = h("div");
  /** @type {ReturnType<typeof plot>} */
  let chart;
  let axis = "";

  /** @param {AbortSignal} signal */
  const read = async (signal) => ({
    ...(await get(`${path}/activity`, { signal })),
    timeZone: rush.time_zone,
  });

  /** @param {{step_seconds: number, timeZone: string, points: any[]}} answer */
  function draw({ step_seconds, timeZone, points }) {
    if (axis !== `${step_seconds} ${timeZone}`) {
      axis = `${step_seconds} ${timeZone}`;
      const label = t("rush.plot", { step: formatDuration(step_seconds) });
      chart = plot({ label, timeZone, step: step_seconds * 1000 });
    }
    chart.update(
      ["claims", "ended", "sales"].map((name) => ({
        name: t(`rush.plot.${name}`),
        points: points.map((point) => [point.at, point[name]]),
      })),
    );
    return chart;
  }
  liveView(live, element, read, draw);
  return element;
}

/** @param {RushConsole} live */
function exportsPanel(live) {
  /** @param {Parameters<typeof downloads>[1]} name */
  const row = (name) =>
    h(
      "li",
      { class: "row spread" },
      t(`rush.export.${name}`),
      h("span", { class: "row" }, downloads(live, name)),
    );
  const rows = [row("holds"), row("deposits"), row("refunds"), row("money"), row("history")];
  if (live.event.entry === "roster" && hasDuty("run", live.path)) rows.push(row("roster"));
  return panel(t("rush.exports"), t("rush.exports.advice"), h("ul", { class: "stack" }, rows));
}
