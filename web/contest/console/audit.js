import { table } from "../../console/table.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { time } from "../../core/time.js";
import { button } from "../../ui/action.js";
import { load } from "../../ui/states.js";
import { describe } from "./audit-words.js";
import { openFrame } from "./frame.js";
import { hint, section } from "./parts.js";

const BATCH = 50;

/** @param {import("../../core/router.js").Page} page */
export default async function audit(page) {
  const live = await openFrame(page, "audit");
  const title = t("contest.tab.audit");
  const log = h("div");
  /** @type {import("./audit-words.js").Entry[]} */
  const entries = [];
  const older = button(t("contest.audit.older"), async () => fill(log, await readMore()), {
    hidden: true,
  });

  async function readMore() {
    const batch = await live.get("/audit", { before: entries.at(-1)?.id, limit: BATCH });
    const zone = live.contest.time_zone;
    entries.push(...batch.entries);
    older.hidden = batch.entries.length < BATCH;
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
  page.root.append(
    section(title, null, hint(t("contest.audit.advice")), log, h("div", { class: "row" }, older)),
  );
  await load(log, readMore);
}
