/** The addresses that people take part from: those that wait for a decision, and the rules. */

import { h, setText } from "../../core/dom.js";
import { formatNumber, t } from "../../core/i18n.js";
import { formatCountdown, time } from "../../core/time.js";
import { get } from "../../sdk/api.js";
import { button, disable } from "../../ui/action.js";
import { field, form } from "../../ui/form.js";
import { pagedView } from "../../ui/paged.js";
import { badge, muted, panel, row, stack } from "../../ui/parts.js";
import { section } from "../parts.js";
import { table } from "../table.js";
import { askForRule, labelOf, limitOf, setRule } from "./address-rules.js";
import { pagedList } from "./paged-list.js";
import { PACE, refreshOnChange } from "./updates.js";
import { proxyWarning } from "./venue.js";

/** @import { Rule } from "./address-rules.js" */
/** @import { EventConsole } from "./kind.js" */

/** @typedef {(rule: Rule, reports: Api.AddressReport[]) => Promise<unknown>} Decide */

const PER_PAGE = 50;
const RULES_PER_PAGE = 20;

/** @param {Page} page @param {EventConsole} live */
export default async function addresses(page, live) {
  const path = `${live.path}/addresses`;
  const show = page.query.get("show") === "all" ? "all" : "waiting";
  /** The addresses that are ticked, which stay so when the list is drawn again. @type {Set<string>} */
  const ticked = new Set();

  const reload = () => Promise.all([list.reload(), rules.show()]);
  /** @type {Decide} */
  async function decide(rule, reports) {
    if (!(await askForRule(live, rule, reports))) return;
    for (const { address } of reports) ticked.delete(address);
    await reload();
  }

  const list = pagedList(live, {
    path,
    name: "addresses",
    query: { show },
    perPage: PER_PAGE,
    empty: t(`event.address.none.${show}`),
    draw: (reports) => reportTable(live, reports, ticked, decide),
  });
  const rules = pagedView(
    {
      read: (paging, signal) => get(path, { query: { ...paging, show: "rules" }, signal }),
      draw: ({ addresses }) => ruleTable(addresses, decide),
      perPage: RULES_PER_PAGE,
      ...PACE,
    },
    page.signal,
  );
  refreshOnChange(live, rules);

  const other = show === "all" ? "waiting" : "all";
  const toOther = h("a", { href: `?show=${other}` }, t(`event.address.show.${other}`));
  page.root.append(
    proxyWarning(live),
    section(t(`event.address.show.${show}`), toOther, limitLine(live), list),
    section(t("event.address.rules"), null, rules),
    allowAhead(live, reload),
  );
  await Promise.all([list.ready, rules.ready]);
}

/** @param {EventConsole} live */
function limitLine(live) {
  const { kind } = live;
  const line = muted();
  live.onChange(() => {
    const count = limitOf(live.event);
    setText(
      line,
      count ? t(`${kind.name}.address.limit`, { count }) : t("event.address.unlimited"),
    );
  });
  return line;
}

/** @param {EventConsole} live @param {Api.AddressReport[]} reports @param {Set<string>} ticked @param {Decide} decide */
function reportTable(live, reports, ticked, decide) {
  const { kind } = live;
  const chosen = () => reports.filter(({ address }) => ticked.has(address));
  const boxes = new Map(reports.map((report) => [report, checkbox((on) => tick([report], on))]));
  const all = checkbox((on) => tick(reports, on));
  const together = [
    button(t("event.address.allow.ticked"), () => decide("allow", chosen()), { class: "small" }),
    button(t("event.address.block.ticked"), () => decide("block", chosen()), {
      class: "danger small",
    }),
  ];

  /** @param {Api.AddressReport[]} some @param {boolean} on */
  function tick(some, on) {
    for (const { address } of some) on ? ticked.add(address) : ticked.delete(address);
    for (const [{ address }, box] of boxes) box.checked = ticked.has(address);
    all.checked = chosen().length === reports.length;
    for (const control of together) disable(control, !chosen().length && t("event.address.untick"));
  }
  tick([], false);

  /** @param {Api.AddressReport} report */
  const name = (report) => [
    h("label", { class: "event-tick" }, boxes.get(report), h("code", null, labelOf(report))),
    ruleBadge(report),
  ];
  /** @param {Api.AddressReport} report */
  const actions = (report) =>
    h(
      "div",
      { class: "line" },
      (report.rule !== "allow" || report.waiting) && ruleButton("allow", report, decide),
      report.rule !== "block" && ruleButton("block", report, decide),
    );
  /** @type {import("../table.js").Column<Api.AddressReport>[]} */
  const columns = [
    { label: t("event.address"), cell: name, wide: true },
    { label: t("event.address.people"), cell: people, numeric: true },
    { label: t("event.address.pace"), cell: (report) => pace(report, live.event.time_zone) },
    { label: t(`${kind.name}.address.choices`), cell: choices },
    { label: t("event.address.decide"), cell: actions, wide: true },
  ];
  return stack(
    row(h("label", { class: "event-tick" }, all, t("event.address.tickAll")), together),
    table(t("event.tab.addresses"), columns, reports),
  );
}

/** @param {(on: boolean) => void} onChange */
function checkbox(onChange) {
  const box = h("input", { type: "checkbox" });
  box.addEventListener("change", () => onChange(box.checked));
  return box;
}

/** @param {Api.AddressReport} report */
const people = ({ people, provisional }) => [
  h("b", null, formatNumber(people)),
  provisional > 0 && h("small", null, t("event.address.provisional", { count: provisional })),
];

/** @param {Api.AddressReport} report @param {string} zone */
function pace({ first_at, last_at, per_minute }, zone) {
  if (!first_at || !last_at) return "–";
  const seconds = Math.ceil((Date.parse(last_at) - Date.parse(first_at)) / 1000);
  const span = t("event.address.span", { span: formatCountdown(seconds) });
  return [
    t("event.address.perMinute", { count: per_minute }),
    h("small", null, span, " ", time(first_at, zone, { year: undefined })),
  ];
}

/** @param {Api.AddressReport} report */
function choices({ choices }) {
  if (!choices.length) return "–";
  return choices.map(({ name, count }) =>
    h("p", null, name, count > 1 && h("span", { class: "muted" }, ` × ${formatNumber(count)}`)),
  );
}

/** @param {Api.AddressReport} report */
function ruleBadge({ rule, venue }) {
  return (
    rule &&
    badge(rule === "block" ? "bad" : "good", t(`event.address.is.${venue ? "venue" : rule}`))
  );
}

/** @param {Rule} rule @param {Api.AddressReport} report @param {Decide} decide */
function ruleButton(rule, report, decide) {
  const label = t(`event.address.do.${rule}`);
  return button(label, () => decide(rule, [report]), {
    class: rule === "block" ? "danger small" : "small",
    "aria-label": `${label} ${labelOf(report)}`,
  });
}

/** @param {Api.AddressReport[]} reports @param {Decide} decide */
function ruleTable(reports, decide) {
  if (!reports.length) return h("p", { class: "card muted" }, t("event.address.none.rules"));
  return table(
    t("event.address.rules"),
    [
      { label: t("event.address"), cell: (report) => h("code", null, labelOf(report)) },
      { label: t("event.address.rule"), cell: ruleBadge },
      { label: t("event.address.people"), cell: people, numeric: true },
      {
        label: t("event.address.decide"),
        cell: (report) => ruleButton("none", report, decide),
        wide: true,
      },
    ],
    reports,
  );
}

/** @param {EventConsole} live @param {() => Promise<unknown>} onAllowed */
function allowAhead(live, onAllowed) {
  const typed = field({
    name: "addresses",
    label: t("event.address.ahead.label"),
    hint: t("event.address.ahead.hint"),
    required: true,
    autocomplete: "off",
    spellcheck: "false",
  });
  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit(values, signal) {
    const addresses = values.addresses.normalize("NFKC").split(/[\s,;、]+/);
    await setRule(live, { addresses: addresses.filter(Boolean), rule: "allow" }, signal);
    typed.control.value = "";
    await onAllowed();
  }
  return panel(
    t("event.address.ahead"),
    t("event.address.ahead.advice"),
    form({ submit: t("event.address.ahead.do"), onSubmit }, typed),
  );
}
