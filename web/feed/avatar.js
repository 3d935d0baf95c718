import { h } from "../core/dom.js";
import { characters } from "../ui/post-text.js";

// Steps of the golden angle keep neighbouring ids far apart in colour.
const HUE_STEP = 137.5;

/** A person's initial on their own colour. Their name is always beside it.
 * @param {number} id @param {string} username */
export const avatar = (id, username) =>
  h("span", {
    class: "feed-avatar",
    "aria-hidden": true,
    "data-initial": characters(username)[0],
    style: { "--hue": String((id * HUE_STEP) % 360) },
  });

/** @param {number} id @param {string} username */
export const profileLink = (id, username) =>
  h("a", { class: "feed-name truncated", href: `/people/${id}`, dir: "auto" }, username);
