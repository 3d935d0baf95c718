/** What every page of one rush's console shares: its live figures, its heading and its tabs. */

import { get } from "../../core/api.js";
import { watch } from "../../core/connection.js";
import { fill, h, redraw, setText } from "../../core/dom.js";
import { formatNumber, t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { stateBadge } from "../../ui/badge.js";
import { toastError } from "../../ui/notify.js";
import { tabs } from "../../ui/tabs.js";
import { view } from "../../ui/view.js";
import { steering } from "./steering.js";

/**
 * @typedef {import("../board.js").Rush} Rush
 * @typedef {{waiting: number, review: number, refunds: number}} Figures
 *
 * @typedef {object} Office
 * @property {Rush} rush It stays current.
 * @property {Figures} figures
 * @property {string} path The rush's place in the API.
 * @property {string} home Its place in the console.
 * @property {AbortSignal} signal
 * @property {(listener: () => void) => void} onChange Runs now and after any change.
 * @property {<Source extends {refresh: () => void}>(source: Source) => Source} follow Refreshes a
 *   resource after any change.
 * @property {(listener: () => void) => void} onSettings Runs when they have been read again.
 * @property {() => Promise<void>} readSettings
 */

const SECTIONS = [
  "plates",
  "roster",
  "review",
  "holds",
  "deposits",
  "history",
  "settings",
  "webhook",
  "audit",
];
// A rush sends many frames a second, and each refresh costs the server a query.
export const PACE = { restMs: 1_500 };

/**
 * Draws the frame into the page, to which the caller appends.
 * @param {import("../../core/router.js").Page} page
 * @param {string} section
 * @returns {Promise<Office>}
 */
export async function openOffice({ root, params, signal, setTitle }, section) {
  const path = `/rushes/${params.id}`;
  /** @type {Rush} */
  const rush = await get(path, { signal });
  const figures = { waiting: 0, review: 0, refunds: 0 };
  const changes = new EventTarget();
  /** @param {"change" | "settings"} kind */
  const tell = (kind) => changes.dispatchEvent(new Event(kind));

  const settings = resource((signal) => get(path, { signal }), {
    signal,
    onData(latest) {
      // The topic knows these two better.
      Object.assign(rush, latest, { state: rush.state, counts: rush.counts });
      tell("settings");
      tell("change");
    },
  });

  watch(
    `rush:${rush.id}/console`,
    ({ snapshot, events = [], error }) => {
      if (error) return toastError(error);
      for (const { state, counts, waiting, review, refunds } of snapshot ? [snapshot] : events) {
        if (state) rush.state = state;
        if (!counts) continue;
        rush.counts = counts;
        Object.assign(figures, { waiting, review, refunds });
      }
      // Every edit brings a new snapshot.
      if (snapshot) settings.refresh();
      tell("change");
    },
    signal,
  );

  /** @type {Office} */
  const office = {
    rush,
    figures,
    path,
    home: `/console${path}`,
    signal,
    onChange(listener) {
      changes.addEventListener("change", listener, { signal });
      listener();
    },
    follow(source) {
      changes.addEventListener("change", source.refresh, { signal });
      return source;
    },
    onSettings: (listener) => changes.addEventListener("settings", listener, { signal }),
    readSettings: settings.reload,
  };
  office.onChange(() => setTitle(`${t(`rush.tab.${section}`)} · ${rush.title}`));
  root.classList.add("rush-office");
  fill(root, heading(office), sectionTabs(office, section));
  return office;
}

/**
 * A view that is read again whenever the rush changes.
 * @template Data
 * @param {Office} office
 * @param {HTMLElement} region
 * @param {(signal: AbortSignal) => Promise<Data>} read
 * @param {(data: Data) => import("../../core/dom.js").Child} draw
 */
export const liveView = (office, region, read, draw) =>
  office.follow(view(region, read, draw, office.signal, PACE));

/** @param {Office} office */
function heading(office) {
  const { rush, path } = office;
  const badge = h("span", { role: "status" });
  const name = h("h1");
  office.onChange(() => {
    setText(name, rush.title);
    redraw(badge, rush.state, () => stateBadge(rush.state));
  });
  const about = h("p", { class: "row" }, badge, h("a", { href: path }, t("rush.publicPage")));
  const title = h("div", { class: "stack rush-title" }, name, about);
  return h("header", { class: "row spread" }, title, steering(office));
}

/** @param {Office} office @param {string} current */
function sectionTabs({ rush, figures, home, onChange }, current) {
  const links = SECTIONS.map((name) => ({ href: `${home}/${name}`, label: t(`rush.tab.${name}`) }));
  const element = tabs(t("rush.tabs"), [{ href: home, label: t("rush.tab.overview") }, ...links]);
  /** @param {string} name */
  const link = (name) => /** @type {HTMLElement} */ (element.children[1 + SECTIONS.indexOf(name)]);
  const cases = h("span", { class: "badge warn numeric" });
  link("review").append(" ", cases);
  onChange(() => {
    link("roster").hidden = current !== "roster" && rush.entry !== "roster";
    link("review").hidden = current !== "review" && !rush.review && !figures.review;
    cases.classList.toggle("warn", figures.review > 0);
    setText(cases, formatNumber(figures.review));
  });
  // On a phone the present tab may lie past the edge.
  requestAnimationFrame(() => {
    element.scrollLeft = link(current).offsetLeft - element.clientWidth / 2;
  });
  return element;
}
