import { pageOf } from "../../console/event/frame.js";
import { rowButton, section } from "../../console/parts.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { setQuery } from "../../core/router.js";
import { button } from "../../ui/action.js";
import { toast } from "../../ui/notify.js";
import { pagedView, pageIn } from "../../ui/paged.js";
import { linkButton } from "../../ui/parts.js";
import { notice } from "../../ui/states.js";
import { searchBox } from "../search.js";
import { disqualifyOrReinstate, editCandidate, removeCandidate } from "./candidate-dialogs.js";
import { renameCategoryButton } from "./categories.js";
import { person } from "./parts.js";

const PER_PAGE = 25;

/** @param {Page} page @param {import("./kind.js").ContestConsole} live */
export default async function candidates(page, live) {
  const { path } = live;
  const title = t("contest.tab.candidates");
  let q = page.query.get("q") ?? "";

  /** @param {Promise<unknown>} dialog */
  async function after(dialog) {
    const outcome = await dialog;
    if (outcome === null || outcome === false) return;
    toast(t("console.saved"));
    await list.show();
  }

  /** @param {Api.Candidate} candidate */
  function actions(candidate) {
    /** @param {string} label @param {(path: string, candidate: Api.Candidate) => Promise<unknown>} dialog */
    const action = (label, dialog) =>
      rowButton(label, candidate.name, () => after(dialog(path, candidate)));
    return h(
      "div",
      { class: "contest-actions" },
      action(t("contest.do.edit"), () => editCandidate(live, candidate)),
      action(
        candidate.disqualified ? t("contest.do.reinstate") : t("contest.do.disqualify"),
        disqualifyOrReinstate,
      ),
      action(t("contest.do.remove"), removeCandidate),
    );
  }

  /** @param {Api.CandidateList} answer @param {number} number */
  function draw({ candidates, total }, number) {
    setQuery({ q, page: number > 1 ? number : "" });
    /** @type {import("../../console/table.js").Columns<Api.Candidate>} */
    const columns = [
      { label: t("contest.column.number"), cell: ({ number }) => number },
      { label: t("contest.column.candidate"), cell: person },
      live.category && { label: t("column.category"), cell: ({ category }) => category },
      { label: t("event.actions"), cell: actions, numeric: true },
    ];
    const empty = q
      ? notice({ title: t("contest.noMatch"), text: t("contest.noMatch.advice") })
      : notice({ title: t("contest.nobody"), text: t("contest.step.import.advice") });
    return total ? table(title, columns, candidates) : empty;
  }
  const list = pagedView(
    {
      read: (paging, signal) => live.get("/candidates", { ...paging, q, all: true }, signal),
      draw,
      perPage: PER_PAGE,
      page: pageIn(page.query),
    },
    page.signal,
  );
  live.onEdit(list.refresh);
  /** @param {string} text */
  const find = (text) => {
    q = text;
    return list.show(1);
  };
  const tools = [
    button(t("contest.add"), () => after(editCandidate(live)), { class: "small" }),
    renameCategoryButton(live),
    linkButton(pageOf(live, "import"), t("contest.import"), "small"),
    linkButton(pageOf(live, "photos"), t("contest.photos"), "small"),
  ];
  page.root.append(section(title, tools, searchBox(q, find), list));
  await list.ready;
}
