/** Every rush of the site. */
import { eventTable, watchEvents } from "../../console/event-table.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { pagedList } from "./paged-list.js";

/** @param {import("../../core/router.js").Page} page */
export default function list({ root, signal, setTitle }) {
  const title = t("console.rushes");
  /** @param {import("../../core/events.js").Listed[]} rushes */
  const draw = (rushes) =>
    eventTable(
      title,
      rushes.map((rush) => ({ ...rush, path: `/rushes/${rush.id}` })),
    );
  const create = { class: "button primary", href: "/console/rushes/new" };
  const empty = t("console.none.rush");
  const rushes = pagedList({ signal }, { path: "/rushes", name: "rushes", draw, empty });
  watchEvents(rushes.refresh, signal);
  setTitle(title);
  fill(
    root,
    h("div", { class: "row spread" }, h("h1", null, title), h("a", create, t("console.new.rush"))),
    rushes,
  );
}
