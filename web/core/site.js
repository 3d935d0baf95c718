/** The organiser's name, logo and colour. They come in the page's HTML, so that its first paint has them. */

import { notifier } from "./notifier.js";
import { paint } from "./palette.js";

/** @typedef {Omit<Api.Site, "signup_open">} Site */

const root = document.documentElement;
const changes = notifier();

/** Always current: read its fields when you need them. @type {Site} */
export const site = JSON.parse(root.dataset.site ?? "{}");

/** The event whose public pages these are, such as "/contests/3". */
const eventHere = () => location.pathname.match(/^(?:\/embed)?(\/\w+\/\d+)/)?.[1];

let event = { path: eventHere(), color: root.dataset.color ?? "" };
/** @type {string | undefined} */
let painted;

/** The colour of the present page, or "" for none. */
export const pageColor = () => (event.path === eventHere() && event.color) || site.color || "";

/** Brings the page's colour into line with its address. */
export function repaint() {
  if (painted === pageColor()) return;
  painted = pageColor();
  paint(root, painted);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", painted || "#1c1640");
}

/** Colours an event's public pages. The console keeps the site's colour.
 * @param {string} path @param {string | null | undefined} color */
export function setEventColor(path, color) {
  if (path !== eventHere()) return;
  event = { path, color: color ?? "" };
  repaint();
}

/** Whether the organiser has named the site. */
export const isNamed = () => site.name !== "Hubbub";

/** Takes the site as the server now has it. @param {Site} latest */
export function acceptSite({ name, color, privacy_url, feed, logo, logo_is_pale, embed_origins }) {
  const before = { ...site };
  Object.assign(site, { name, color, privacy_url, feed, logo, logo_is_pale, embed_origins });
  if (JSON.stringify(site) === JSON.stringify(before)) return;
  repaint();
  document.title = document.title.slice(0, -before.name.length) + name;
  const icon = logo || new URL("mark.svg", import.meta.url).href;
  document.querySelector("link[rel=icon]")?.setAttribute("href", icon);
  changes.tell();
}

/** Calls now, and after every change. */
export const onSite = changes.follow;
