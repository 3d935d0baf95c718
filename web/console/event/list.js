/** Every event of one kind. */
import { fill } from "../../core/dom.js";
import { COLLECTIONS, listed } from "../../core/events.js";
import { t } from "../../core/i18n.js";
import { linkButton } from "../../ui/parts.js";
import { notice } from "../../ui/states.js";
import { eventTable, watchEvents } from "../event-table.js";
import { pageHeading } from "../parts.js";
import { pagedList } from "./paged-list.js";

/** @param {Page} page @param {import("./kind.js").Kind} kind */
export default async function list({ root, signal, setTitle }, kind) {
  const name = COLLECTIONS[kind.name];
  const title = t(`console.${name}`);
  const events = pagedList(
    { signal },
    {
      path: `/${name}`,
      name,
      draw: (rows) => eventTable(title, listed(kind.name, rows)),
      empty: notice({ title: t(`${kind.name}.none`), text: t(`console.none.${kind.name}`) }),
    },
  );
  watchEvents(events.refresh, signal);
  const create = linkButton(`/console/${name}/new`, t(`console.new.${kind.name}`), "primary");
  setTitle(title);
  fill(root, pageHeading(title, create), events);
  await events.ready;
}
