/** The live console of a rush or, while it is a draft, the steps to one. */
import { panel } from "../../console/panel.js";
import { plot } from "../../console/plot.js";
import { viewers } from "../../console/viewers.js";
import { get } from "../../core/api.js";
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { reload } from "../../core/router.js";
import { formatTime } from "../../core/time.js";
import { countdown } from "../../ui/countdown.js";
import { figure } from "../../ui/figure.js";
import { formatSpan } from "../span.js";
import { countsBar, isYetToOpen } from "../status.js";
import { readWebhook } from "./deliveries.js";
import { liveView, openOffice, PACE } from "./office.js";
import { outageNotice } from "./outages.js";
import { exportLinks } from "./parts.js";
import { sharePanel } from "./share.js";
import { checklist } from "./steps.js";

/** @typedef {import("./office.js").Office} Office */

/** @param {import("../../core/router.js").Page} page */
export default async function overview(page) {
  const office = await openOffice(page, "overview");
  const { rush } = office;
  if (rush.state === "draft") {
    office.onChange(() => rush.state !== "draft" && reload());
    return page.root.append(checklist(office));
  }
  const counts = countsBar();
  office.onChange(() => counts.update(rush.counts));
  const panels = h("div", { class: "stack" });
  office.onChange(() =>
    redraw(panels, [rush.title, rush.entry], () => [sharePanel(office), exportsPanel(office)]),
  );
  const watching = viewers(office.signal, `rush:${rush.id}`);
  page.root.append(
    h(
      "div",
      { class: "card stack" },
      h("div", { class: "row spread" }, clock(office), watching),
      counts,
    ),
    queues(office),
    outageNotice(office),
    webhookWarning(office),
    activity(office),
    panels,
  );
}

/** @param {Office} office */
function clock({ rush, signal, onChange }) {
  const element = h("p");
  /** @param {string} label @param {string} instant */
  const until = (label, instant) => [
    `${label} `,
    countdown(instant, signal),
    h("span", { class: "muted" }, ` · ${formatTime(instant, rush.time_zone)}`),
  ];
  onChange(() => {
    const { state, opens_at, closes_at, time_zone } = rush;
    redraw(element, [state, opens_at, closes_at, time_zone, isYetToOpen(rush)], () => {
      if (state === "scheduled" && opens_at) return until(t("rush.opensIn"), opens_at);
      if (state === "open" && closes_at) return until(t("rush.closesIn"), closes_at);
      if (state === "paused" && opens_at && isYetToOpen(rush)) {
        return t("rush.clock.pausedEarly", { time: formatTime(opens_at, time_zone) });
      }
      return t(`rush.clock.${state}`);
    });
  });
  return element;
}

/** @param {Office} office */
function queues({ figures, home, onChange }) {
  /** @param {keyof import("./office.js").Figures} name @param {string} [section] */
  function tile(name, section) {
    const { number, label, show } = figure(`rush.figure.${name}`);
    onChange(() => show(figures[name]));
    const text = section ? h("a", { href: `${home}/${section}` }, label) : label;
    return h("li", { class: "card stat" }, number, text);
  }
  const tiles = [tile("waiting"), tile("review", "review"), tile("refunds", "deposits")];
  return h("ul", { class: "grid console-totals" }, tiles);
}

/** @param {Office} office */
function webhookWarning(office) {
  const link = h("a", { href: `${office.home}/webhook` }, t("rush.webhook.see"));
  const element = h(
    "p",
    { class: "callout bad", hidden: true },
    t("rush.webhook.warning"),
    " ",
    link,
  );
  /** @param {import("./deliveries.js").Webhook | null} hook */
  function onData(hook) {
    element.hidden = !hook?.failure;
  }
  const { signal } = office;
  office.follow(resource((signal) => readWebhook(office, signal), { signal, onData, ...PACE }));
  return element;
}

/** @param {Office} office */
function activity(office) {
  const { rush, path } = office;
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
      const label = t("rush.plot", { step: formatSpan(step_seconds) });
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
  liveView(office, element, read, draw);
  return element;
}

/** @param {Office} office */
function exportsPanel(office) {
  /** @param {Parameters<typeof exportLinks>[1]} name */
  const row = (name) =>
    h(
      "li",
      { class: "row spread" },
      t(`rush.export.${name}`),
      h("span", { class: "row" }, exportLinks(office, name)),
    );
  const rows = [row("holds"), row("refunds"), row("history")];
  if (office.rush.entry === "roster") rows.push(row("roster"));
  return panel(t("rush.exports"), t("rush.exports.advice"), h("ul", { class: "stack" }, rows));
}
