import { h } from "../core/dom.js";

/**
 * Tabs are links, so that each has an address. The one for the present path is marked.
 * @param {string} label What they choose between, for screen readers.
 * @param {({href: string, label: string, current?: boolean} | false | null)[]} links
 */
export const tabs = (label, links) =>
  h(
    "nav",
    { class: "tabs", "aria-label": label },
    links.map((link) => {
      if (!link) return null;
      const current = link.current ?? link.href === location.pathname;
      return h("a", { href: link.href, "aria-current": current && "page" }, link.label);
    }),
  );
