import { watchSnapshots } from "../core/connection.js";
import { fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { member } from "../core/session.js";
import { stack } from "../ui/parts.js";
import { icon } from "./icons.js";

const MOST_UNREAD_SHOWN = 99;

/**
 * Puts a page in the feed's column, with the feed's places above or beside it.
 * @param {Page} page
 * @param {Child[]} children
 */
export function layout({ root, signal }, ...children) {
  const mine = `/people/${member()?.id}`;
  const isMine = `${location.pathname}/`.startsWith(`${mine}/`);
  /** @param {Parameters<typeof icon>[0]} name @param {string} href @param {Element} [badge] */
  const place = (name, href, badge) => {
    const isCurrent = href === mine ? isMine : href === location.pathname;
    return h(
      "a",
      { href, "aria-current": isCurrent && "page" },
      icon(name),
      t(`feed.${name}`),
      badge,
    );
  };
  const places = h(
    "nav",
    { class: "tabs", "aria-label": t("nav.feed") },
    place("public", "/feed"),
    member() && place("home", "/feed/home"),
    member() && place("notifications", "/feed/notifications", unreadBadge(signal)),
    place("people", "/people"),
    member() && place("mine", mine),
  );
  fill(root, h("div", { class: "feed-layout" }, places, stack(...children)));
}

/** @param {AbortSignal} signal */
function unreadBadge(signal) {
  const number = h("span");
  const label = h("span", { class: "sr-only" }, ` ${t("feed.unread")}`);
  const badge = h("b", { class: "feed-badge numeric", hidden: true }, number, label);
  /** @param {{unread: number}} notifications */
  function show({ unread }) {
    badge.hidden = !unread;
    setText(number, unread > MOST_UNREAD_SHOWN ? `${MOST_UNREAD_SHOWN}+` : String(unread));
  }
  watchSnapshots("notifications", show, signal);
  return badge;
}
