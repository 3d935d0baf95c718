/** A plot of counts over time, with the same numbers as a table. */
import { fill, h, svg } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { formatTime } from "../core/time.js";
import { hint, muted, stack } from "../ui/parts.js";
import { disclosure } from "./parts.js";
import { table } from "./table.js";

/**
 * @typedef {{name: string, points: [time: string | number, value: number][]}} Series
 * @typedef {{name: string, values: Map<number, number>}} Line
 */

// Lines differ in dash as well as in colour.
const STYLES = 6;
const MOST_TABLE_ROWS = 500;

/**
 * `update` draws new series in place.
 * @param {object} options
 * @param {string} options.label What is counted, such as "Votes per minute".
 * @param {string} [options.timeZone]
 * @param {number} [options.step] Milliseconds between points; with it, a missing point is zero.
 * @param {Series[]} [series]
 */
export function plot({ label, timeZone, step }, series = []) {
  /** @type {Line[]} */
  let lines = [];
  const picture = stack();
  const tableRegion = h("div");
  const details = disclosure(t("plot.table"), tableRegion);
  details.addEventListener("toggle", drawTable);
  const element = h(
    "figure",
    { class: "card plot" },
    h("figcaption", null, label),
    picture,
    details,
  );

  /** @param {number} time */
  const when = (time) =>
    formatTime(time, timeZone, { year: undefined, second: time % 60_000 ? "2-digit" : undefined });

  function drawTable() {
    if (!details.open) return;
    const times = timesOf(lines);
    const columns = lines.map(({ name, values }) => ({
      label: name,
      numeric: true,
      cell: (/** @type {number} */ time) => values.get(time) ?? 0,
    }));
    const rows = times.slice(-MOST_TABLE_ROWS).reverse();
    fill(
      tableRegion,
      table(label, [{ label: t("plot.time"), cell: when }, ...columns], rows, { cards: false }),
      times.length > rows.length && hint(t("plot.latest", { count: rows.length })),
    );
  }

  /** @param {Series[]} next */
  function update(next) {
    lines = next.map(({ name, points }) => ({
      name,
      values: new Map(points.map(([time, value]) => [new Date(time).getTime(), value])),
    }));
    details.hidden = !lines.some(({ values }) => values.size);
    if (details.hidden) fill(picture, muted(t("plot.empty")));
    else fill(picture, chart(lines, step, when), lines.length > 1 && legend(lines));
    if (!tableRegion.contains(document.activeElement)) drawTable();
  }
  update(series);
  return Object.assign(element, { update });
}

/** @param {Line[]} lines */
const timesOf = (lines) =>
  [...new Set(lines.flatMap(({ values }) => [...values.keys()]))].sort((a, b) => a - b);

/** @param {Line[]} lines @param {number | undefined} step @param {(time: number) => string} when */
function chart(lines, step, when) {
  const times = timesOf(lines);
  const [start, end] = [times[0], times[times.length - 1]];
  const [peakTime, peak] = lines
    .flatMap(({ values }) => [...values])
    .reduce((best, point) => (point[1] > best[1] ? point : best));
  const top = roundUp(peak);
  /** @param {number} time */
  const x = (time) => (end > start ? ((time - start) / (end - start)) * 1000 : 500).toFixed(1);
  const paths = lines.map(({ values }, i) => {
    const points = withZeros(values, step, start, end).map(
      ([time, value]) => `${x(time)} ${(100 - (value / top) * 100).toFixed(1)}`,
    );
    // The closing "h0" makes a lone point a dot.
    return svg("path", {
      class: `plot-line plot-${i % STYLES}`,
      d: points.length ? `M${points.join("L")}h0` : null,
    });
  });
  const summary = t("plot.summary", {
    start: when(start),
    end: when(end),
    peak,
    time: when(peakTime),
  });
  const rules = svg("path", { class: "plot-rules", d: "M0 0H1000M0 50H1000M0 100H1000" });
  return h(
    "div",
    { class: "muted numeric plot-chart", role: "img", "aria-label": summary },
    h(
      "div",
      { class: "plot-y" },
      [top, top / 2, 0].map((value) => h("span", null, formatNumber(value))),
    ),
    svg("svg", { viewBox: "0 0 1000 100", preserveAspectRatio: "none" }, rules, paths),
    h(
      "div",
      { class: "plot-x" },
      h("span", null, when(start)),
      end > start && h("span", null, when(end)),
    ),
  );
}

/**
 * A line's points in order, with a zero on each side of every gap.
 * @param {Map<number, number>} values
 * @param {number | undefined} step
 * @param {number} start
 * @param {number} end
 */
function withZeros(values, step, start, end) {
  const zeros = step
    ? [start, end, ...[...values.keys()].flatMap((time) => [time - step, time + step])]
    : [];
  const all = new Map(
    zeros.filter((time) => time >= start && time <= end).map((time) => [time, 0]),
  );
  for (const [time, value] of values) all.set(time, value);
  return [...all].sort(([a], [b]) => a - b);
}

/** The next round number whose half is whole. @param {number} value */
function roundUp(value) {
  const unit = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value / 2)));
  return Math.max(1, Math.ceil(value / unit)) * unit;
}

/** @param {Line[]} lines */
function legend(lines) {
  const entries = lines.map(({ name }, i) => {
    const line = svg("path", { class: `plot-line plot-${i % STYLES}`, d: "M2 4H26" });
    return h(
      "li",
      null,
      svg("svg", { width: 28, height: 8, "aria-hidden": true }, line),
      " ",
      name,
    );
  });
  return h("ul", { class: "row small" }, entries);
}
