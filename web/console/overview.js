/** The console's first page. */

import { watch, watchSnapshots } from "../core/connection.js";
import { fill, h, setText } from "../core/dom.js";
import { pathOf } from "../core/duty.js";
import { COLLECTIONS, KINDS, listEvents } from "../core/events.js";
import { formatNumber, t } from "../core/i18n.js";
import { isLimited, session } from "../core/session.js";
import { site } from "../core/site.js";
import { get } from "../sdk/api.js";
import { badge, linkButton, stack } from "../ui/parts.js";
import { notice } from "../ui/states.js";
import { view } from "../ui/view.js";
import { startOf } from "./duties.js";
import { eventTable, watchEvents } from "./event-table.js";
import { outboxWarnings } from "./outbox.js";
import { pageHeading, section } from "./parts.js";
import { viewers } from "./viewers.js";

/** @import { Listed } from "../core/events.js" */

const MOST_ROWS = 8;

/** @param {Page} page */
export default async function overview(page) {
  const { root, signal, setTitle } = page;
  setTitle(t("nav.console"));
  if (isLimited()) return ownWork(page);
  const region = stack();
  const lists = view(region, listEvents, drawEvents, signal);
  watchEvents(lists.refresh, signal);
  fill(
    root,
    pageHeading(t("console.overview"), viewers(signal)),
    outboxWarnings(signal),
    region,
    site.feed && reports(signal),
  );
  await lists.ready;
}

/** @param {Listed[]} events */
function drawEvents(events) {
  const totals = ["open", "scheduled", "draft", "closed"].map((state) => {
    const count = events.filter((event) => event.state === state).length;
    return h("li", { class: "card stat" }, h("b", null, formatNumber(count)), t(`state.${state}`));
  });
  return [
    events.length > 0 && h("ul", { class: "grid console-totals" }, totals),
    KINDS.map((kind) => latestOf(kind, events)),
  ];
}

/** @param {Listed["kind"]} kind @param {Listed[]} all */
function latestOf(kind, all) {
  const [path, title] = [`/console/${COLLECTIONS[kind]}`, t(`console.${COLLECTIONS[kind]}`)];
  const events = all.filter((event) => event.kind === kind);
  const create = linkButton(`${path}/new`, t(`console.new.${kind}`), "primary");
  return section(
    title,
    create,
    events.length
      ? eventTable(title, events.slice(0, MOST_ROWS))
      : h("p", { class: "card muted" }, t(`console.none.${kind}`)),
    events.length > MOST_ROWS && h("a", { href: path }, t("console.all", { count: events.length })),
  );
}

/** @param {AbortSignal} signal */
function reports(signal) {
  const waiting = h("p", { class: "card muted" }, "…");
  /** @param {{total: number}} queue */
  function show({ total: count }) {
    waiting.className = count ? "callout warn" : "card muted";
    setText(waiting, count ? t("console.waiting", { count }) : t("console.waiting.none"));
  }
  watchSnapshots("reports", show, signal);
  const see = linkButton("/console/reports", t("console.waiting.see"));
  return section(t("console.moderation"), see, waiting);
}

/** For someone who is limited to some events or to a duty. @param {Page} page */
async function ownWork({ root, signal }) {
  const duty = session.user?.duty ?? "run";
  const region = h("div");
  /** @param {Listed[]} events */
  const draw = (events) =>
    events.length
      ? eventTable(t("duty.events"), events)
      : notice({ title: t("duty.events.none"), text: t("duty.events.none.text") });
  const list = view(region, readOwnEvents, draw, signal);
  watch("published", list.refresh, signal);
  fill(
    root,
    h("h1", null, t("duty.events")),
    h("p", null, badge("info", t(`duty.${duty}`)), " ", t(`duty.${duty}.text`)),
    region,
  );
  await list.ready;
}

/** @param {AbortSignal} signal @returns {Promise<Listed[]>} */
async function readOwnEvents(signal) {
  /** One that has been deleted is left out. @param {string} path */
  const read = (path) =>
    get(path, { signal }).then(
      (event) => [{ ...event, path }],
      (error) => (error.status === 404 ? [] : Promise.reject(error)),
    );
  const paths = session.user?.events?.map(pathOf);
  const events = paths ? (await Promise.all(paths.map(read))).flat() : await listEvents(signal);
  return events.filter(({ path }) => startOf(path));
}
