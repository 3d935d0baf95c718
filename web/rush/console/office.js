/** What every page of one rush's console shares: its live figures, its heading and its tabs. */

import { get } from "../../core/api.js";
import { watch } from "../../core/connection.js";
import { fill, h, redraw, setText } from "../../core/dom.js";
import { formatNumber, t } from "../../core/i18n.js";
import { stateBadge } from "../../ui/badge.js";
import { toastError } from "../../ui/notify.js";
import { refresher } from "../../ui/refresher.js";
import { tabs } from "../../ui/tabs.js";
import { steering } from "./steering.js";

/**
 * @typedef {import("../board.js").Rush} Rush
 * @typedef {{waiting: number, review: number, refunds: number}} Figures
 *
 * @typedef {object} Office
 * @property {Rush} rush Its state and counts stay current.
 * @property {Figures} figures
 * @property {string} path The rush's place in the API.
 * @property {string} home Its place in the console.
 * @property {AbortSignal} signal
 * @property {(listener: () => void) => void} onChange Runs now and after every frame.
 * @property {(listener: () => unknown) => void} onCue Runs when a list should be read again.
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
// A rush sends many frames a second, and each cue costs the server a query.
const CUE_REST_MS = 1_500;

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
  const cue = refresher(async () => changes.dispatchEvent(new Event("cue")), {
    restMs: CUE_REST_MS,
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
      changes.dispatchEvent(new Event("change"));
      cue();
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
    onCue: (listener) => changes.addEventListener("cue", listener, { signal }),
  };
  setTitle(`${t(`rush.tab.${section}`)} · ${rush.title}`);
  root.classList.add("rush-office");
  fill(root, heading(office), sectionTabs(office, section));
  return office;
}

/** @param {Office} office */
function heading(office) {
  const { rush, path } = office;
  const badge = h("span", { role: "status" });
  office.onChange(() => redraw(badge, rush.state, () => stateBadge(rush.state)));
  const about = h("p", { class: "row" }, badge, h("a", { href: path }, t("rush.publicPage")));
  const title = h("div", { class: "stack rush-title" }, h("h1", null, rush.title), about);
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
  link("roster").hidden = current !== "roster" && rush.entry !== "roster";
  onChange(() => {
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
