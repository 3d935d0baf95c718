import { h } from "../core/dom.js";

/**
 * Tabs are links, so that each has an address.
 * @param {string} label What they choose between, for screen readers.
 * @param {{href: string, label: string, current: boolean}[]} links
 */
export const tabs = (label, links) =>
  h(
    "nav",
    { class: "tabs", "aria-label": label },
    links.map(({ href, label, current }) =>
      h("a", { href, "aria-current": current && "page" }, label),
    ),
  );
