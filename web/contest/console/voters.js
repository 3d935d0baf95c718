/** Who has voted, for reminders. */

import { section } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { field } from "../../ui/form.js";
import { pagedView } from "../../ui/paged.js";
import { badge, hint, muted, row } from "../../ui/parts.js";
import { downloads } from "./parts.js";

const PER_PAGE = 50;

/** The list stands still while votes arrive: beside moving counts, it would show who chose whom.
 * @param {Page} page @param {import("./kind.js").ContestConsole} live */
export default async function voters(page, live) {
  const filter = field({
    name: "voted",
    label: t("contest.voters.show"),
    options: [
      ["", t("contest.voters.all")],
      ["true", t("contest.voted")],
      ["false", t("contest.voters.waiting")],
    ],
    onchange: () => list.show(1),
  });
  const list = pagedView(
    {
      read: (paging, signal) =>
        live.get("/voters", { ...paging, voted: filter.control.value }, signal).catch(withoutList),
      draw,
      perPage: PER_PAGE,
    },
    page.signal,
  );
  page.root.append(
    section(
      t("contest.tab.voters"),
      downloads(`${live.path}/voters`, t("contest.tab.voters")),
      muted(t("contest.voters.advice")),
      ["sso", "email"].includes(live.contest.voters)
        ? muted(t("contest.voters.external"))
        : row(filter),
      list,
    ),
  );
  await list.ready;
}

/** A contest of guests has no list, which is no failure. @param {unknown} error */
function withoutList(error) {
  if (Object(error).code !== "no_voter_list") throw error;
  return { total: 0, why: errorText(error) };
}

/** @param {Api.VoterList & {why?: string}} answer */
function draw({ voters, voted, why }) {
  if (why) return muted(why);
  const rows = table(
    t("contest.tab.voters"),
    [
      {
        label: t("contest.column.voter"),
        wide: true,
        cell: ({ person, name, email }) => [
          h("b", null, name || t("contest.number", { number: person })),
          hint(
            name &&
              [...new Set([person, email])].filter((part) => part && part !== name).join(" · "),
          ),
        ],
      },
      {
        label: t("console.state"),
        cell: (voter) =>
          badge(
            voter.voted ? "good" : "",
            voter.voted ? t("contest.voted") : t("contest.voters.waiting"),
          ),
      },
    ],
    voters,
  );
  const count = h("p", null, h("b", null, t("contest.voters.count", { count: voted })));
  return [count, voters.length > 0 && rows];
}
