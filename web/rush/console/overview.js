/** The live console of a rush or, while it is a draft, the steps to one. */
import { panel } from "../../console/panel.js";
import { plot } from "../../console/plot.js";
import { viewers } from "../../console/viewers.js";
import { get, inOrder } from "../../core/api.js";
import { fill, h, redraw } from "../../core/dom.js";
import { isCancelled } from "../../core/errors.js";
import { t } from "../../core/i18n.js";
import { reload } from "../../core/router.js";
import { formatTime } from "../../core/time.js";
import { countdown } from "../../ui/countdown.js";
import { figure } from "../../ui/figure.js";
import { failure } from "../../ui/states.js";
import { formatSpan } from "../span.js";
import { countsBar } from "../status.js";
import { readWebhook } from "./deliveries.js";
import { openOffice } from "./office.js";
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
    return page.root.append(await checklist(office));
  }
  const counts = countsBar();
  office.onChange(() => counts.update(rush.counts));
  const watching = viewers(office.signal, `rush:${rush.id}`);
  page.root.append(
    h(
      "div",
      { class: "card stack" },
      h("div", { class: "row spread" }, clock(office), watching),
      counts,
    ),
    queues(office),
    webhookWarning(office),
    activity(office),
    sharePanel(office),
    exportsPanel(office),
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
  onChange(() =>
    redraw(element, rush.state, () => {
      const { state, opens_at, closes_at } = rush;
      if (state === "scheduled" && opens_at) return until(t("rush.opensIn"), opens_at);
      if (state === "open" && closes_at) return until(t("rush.closesIn"), closes_at);
      return t(`rush.clock.${state}`);
    }),
  );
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
  const newest = inOrder();
  office.onCue(async () => {
    const hook = await newest(readWebhook(office)).catch(() => undefined);
    if (hook !== undefined) element.hidden = !hook?.failure;
  });
  return element;
}

/** @param {Office} office */
function activity({ rush, path, signal, onCue }) {
  const element = h("div");
  /** @type {ReturnType<typeof plot> | undefined} */
  let chart;
  let step = 0;
  const newest = inOrder();

  async function read() {
    const { step_seconds, points } = await newest(get(`${path}/activity`, { signal }));
    if (!chart || step !== step_seconds) {
      step = step_seconds;
      const label = t("rush.plot", { step: formatSpan(step) });
      chart = plot({ label, timeZone: rush.time_zone, step: step * 1000 });
      fill(element, chart);
    }
    chart.update(
      ["claims", "ended", "sales"].map((name) => ({
        name: t(`rush.plot.${name}`),
        points: points.map((/** @type {any} */ point) => [point.at, point[name]]),
      })),
    );
  }
  /** @returns {Promise<unknown>} */
  const draw = () =>
    read().catch((error) => chart || isCancelled(error) || fill(element, failure(error, draw)));
  onCue(draw);
  draw();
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
