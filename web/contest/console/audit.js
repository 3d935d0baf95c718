import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { time } from "../../core/time.js";
import { button } from "../../ui/action.js";
import { view } from "../../ui/view.js";
import { describe } from "./audit-words.js";
import { openFrame } from "./frame.js";
import { hint, section } from "./parts.js";

const BATCH = 50;

/** @param {import("../../core/router.js").Page} page */
export default async function audit(page) {
  const live = await openFrame(page, "audit");
  const title = t("contest.tab.audit");
  const log = h("div");
  let wanted = BATCH;
  const older = button(t("contest.audit.older"), showOlder, { hidden: true });

  function showOlder() {
    wanted += BATCH;
    return listing.reload();
  }

  /** @param {AbortSignal} signal */
  async function read(signal) {
    /** @type {import("./audit-words.js").Entry[]} */
    const entries = [];
    let hasOlder = true;
    while (hasOlder && entries.length < wanted) {
      const before = entries[entries.length - 1]?.id;
      const batch = await live.get("/audit", { before, limit: BATCH }, signal);
      entries.push(...batch.entries);
      hasOlder = batch.entries.length === BATCH;
    }
    return { entries, hasOlder, zone: live.contest.time_zone };
  }

  /** @param {Awaited<ReturnType<typeof read>>} answer */
  function draw({ entries, hasOlder, zone }) {
    older.hidden = !hasOlder;
    return table(
      title,
      [
        {
          label: t("contest.column.what"),
          wide: true,
          cell: (entry) =>
            describe(entry, zone).map((line) => h("p", { class: "contest-sentence" }, line)),
        },
        { label: t("contest.column.actor"), cell: ({ actor }) => actor },
        { label: t("plot.time"), cell: ({ at }) => time(at, zone, { second: "2-digit" }) },
      ],
      entries,
      { cards: true },
    );
  }
  const listing = view(log, read, draw, page.signal);
  let { state } = live.contest;
  live.onEdit(listing.refresh);
  live.onChange(() => {
    if (state !== live.contest.state) listing.refresh();
    state = live.contest.state;
  });
  page.root.append(
    section(title, null, hint(t("contest.audit.advice")), log, h("div", { class: "row" }, older)),
  );
  await listing.ready;
}
