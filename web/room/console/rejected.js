/** What moderators have turned away, and the way back. */

import { pagedList } from "../../console/event/paged-list.js";
import { section } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { time } from "../../core/time.js";
import { button } from "../../ui/action.js";
import { muted, row } from "../../ui/parts.js";
import { authorOf, textOf } from "../card.js";
import { decide, liftSilence, silence } from "./acts.js";

/** @param {Page} page @param {import("./kind.js").RoomConsole} live */
export default async function rejected(page, live) {
  const view = page.query.get("show") === "silenced" ? "silenced" : "rejected";

  /** @param {string} name @param {Run} run */
  const act = (name, run) =>
    button(t(`room.do.${name}`), async (signal) => (await run(signal)) !== false && list.reload(), {
      class: "small",
    });

  /** @param {Api.RoomPost} post */
  const acts = (post) =>
    row(
      post.state === "rejected" &&
        act("restore", (signal) => decide(live, post, "approve", signal)),
      post.silenced
        ? act("lift", () => liftSilence(live, post))
        : act("silence", (signal) => silence(live, post, signal)),
    );

  /** @type {import("../../console/table.js").Column<Api.RoomPost>[]} */
  const columns = [
    {
      label: t("room.column.post"),
      cell: (post) => (post.content ? textOf(post) : t("room.withdrawn")),
      wide: true,
    },
    { label: t("room.column.name"), cell: authorOf },
    {
      label: t("plot.time"),
      cell: ({ created_at }) => time(created_at, live.event.time_zone, { year: undefined }),
    },
    { label: t("room.column.acts"), cell: acts, wide: true },
  ];
  const list = pagedList(live, {
    path: `${live.path}/${view === "silenced" ? view : "posts"}`,
    query: view === "silenced" ? {} : { state: view },
    name: "posts",
    empty: t(`room.list.${view}.none`),
    draw: (posts) => table(t(`room.list.${view}`), columns, posts),
  });
  const other = view === "silenced" ? "rejected" : "silenced";
  const toOther = h("a", { href: `?show=${other}` }, t(`room.list.${other}`));
  page.root.append(
    section(t(`room.list.${view}`), toOther, muted(t(`room.list.${view}.advice`)), list),
  );
  await list.ready;
}
