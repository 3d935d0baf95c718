/** What each of an event's pages in the console begins with: title, state, controls and tabs. */

import { fill, h, setText } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { formatNumber, t } from "../../core/i18n.js";
import { announce } from "../../ui/notify.js";
import { mayOpen } from "../duties.js";
import { tabs } from "../parts.js";
import { viewers } from "../viewers.js";
import { controls } from "./controls.js";
import { onStateChange } from "./updates.js";

/** @import { EventConsole, Kind } from "./kind.js" */

/** The address of one of an event's pages. @param {{path: string}} live @param {string} [name] */
export const pageOf = ({ path }, name = "overview") =>
  `/console${path}${name === "overview" ? "" : `/${name}`}`;

/**
 * Loads the event and draws the frame, for the page to append to.
 * @param {Kind} kind
 * @param {Page} page
 * @param {string} [tab]
 * @returns {Promise<EventConsole>}
 */
export async function openConsole(kind, page, tab = "overview") {
  const live = Object.assign(await kind.load(page), { kind });
  const title = h("h1");
  live.onChange(() => {
    page.setTitle(`${labelOf(live, tab)} · ${live.event.title}`);
    setText(title, live.event.title);
  });
  onStateChange(live, () => announce(t(`state.${live.event.state}`)));
  const audience = h(
    "p",
    { class: "small event-audience" },
    h("a", { href: live.path }, t("event.publicPage")),
    viewers(page.signal, `${kind.name}:${live.event.id}`),
  );
  const state = h(
    "div",
    { class: "row spread" },
    kind.statusLine(live),
    hasDuty("run", live.path) && controls(live),
  );
  const strip = tabStrip(live, tab);
  page.root.classList.add("event-console");
  fill(page.root, h("header", { class: "stack tight" }, title, audience, state, strip));
  return live;
}

/** @param {EventConsole} live @param {string} tab */
const labelOf = ({ kind }, tab) =>
  kind.tabs.some(({ name }) => name === tab) ? t(`${kind.name}.tab.${tab}`) : t(`event.tab.${tab}`);

/** @param {EventConsole} live @param {string} current */
function tabStrip(live, current) {
  const { kind } = live;
  const all = [
    { name: "overview" },
    ...kind.tabs,
    { name: "addresses" },
    { name: "webhook" },
    { name: "look" },
    { name: "settings" },
    { name: "audit" },
  ].filter(({ name }) => mayOpen(pageOf(live, name)));
  const strip = tabs(
    t(`kind.${kind.name}`),
    all.map(({ name }) => ({
      href: pageOf(live, name),
      label: labelOf(live, name),
      current: name === current,
    })),
  );
  const links = [...strip.querySelectorAll("a")];
  for (const [i, { name, shown, count }] of all.entries()) {
    const badge = h("span", { class: "badge numeric" });
    if (count) links[i].append(" ", badge);
    live.onChange(() => {
      if (shown) links[i].hidden = name !== current && !shown(live);
      if (!count) return;
      badge.classList.toggle("warn", count(live) > 0);
      setText(badge, formatNumber(count(live)));
    });
    // On a phone the present tab may lie past the edge.
    if (name === current)
      requestAnimationFrame(() => strip.scrollTo(links[i].offsetLeft - strip.clientWidth / 3, 0));
  }
  return strip;
}
