/** The console's first page for someone who is limited to some events or to a duty. */
import { watch } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { pathOf } from "../core/duty.js";
import { listEvents } from "../core/events.js";
import { t } from "../core/i18n.js";
import { session } from "../core/session.js";
import { get } from "../sdk/api.js";
import { badge } from "../ui/parts.js";
import { notice } from "../ui/states.js";
import { view } from "../ui/view.js";
import { startOf } from "./duties.js";
import { eventTable } from "./event-table.js";

/** @import { Listed } from "../core/events.js" */

/** @param {Page} page */
export async function ownWork({ root, signal }) {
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
