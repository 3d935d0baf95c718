/** What the console needs to know of contests. */

import { perAddress } from "../../console/event/address-rules.js";
import { admissionGroup, captchaSetting } from "../../console/event/admission.js";
import { listTabs } from "../../console/event/lists.js";
import { showAnswer } from "../../console/event/updates.js";
import { setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { patch } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { loadContest } from "../live-contest.js";
import { rulesOf, statusLine } from "../status.js";
import { describeUndecided } from "../undecided.js";
import { describe } from "./audit-lines.js";
import { finalsNote } from "./final.js";
import { resetPanel } from "./reset.js";

/** @import { LiveContest } from "../live-contest.js" */

/** @typedef {import("../../console/event/kind.js").EventConsole<LiveContest>} ContestConsole */

const ALLOWANCE = {
  type: "number",
  initial: 1,
  attributes: { min: 1, max: 1_000_000, required: true },
};
/** How many candidates are looked through for a photo. */
const SAMPLE_SIZE = 1000;

/** @type {import("../../console/event/kind.js").Kind<LiveContest>} */
export const kind = {
  name: "contest",
  async load(page) {
    const live = await loadContest(page);
    live.follow({ asOperator: true });
    return live;
  },
  tabs: [
    { name: "candidates" },
    { name: "submissions", shown: (live) => !live.contest.final_of, count: (live) => live.waiting },
    ...listTabs,
    { name: "voters", shown: ({ contest }) => contest.voters !== "guests" },
    { name: "results" },
    { name: "dispute" },
  ],
  settings: [
    admissionGroup(
      { name: "voters", initial: "guests" },
      perAddress(20),
      captchaSetting(["pow", "image", "hosted", "none"]),
    ),
    {
      name: "votes",
      settings: [
        { name: "votes_per_voter", ...ALLOWANCE },
        { name: "votes_per_candidate", ...ALLOWANCE },
        {
          name: "votes_per_category",
          ...ALLOWANCE,
          attributes: { ...ALLOWANCE.attributes, min: 0 },
        },
        { name: "period", initial: "contest", options: ["contest", "day"] },
        {
          name: "results",
          initial: "live",
          options: ["live", "hidden"],
          onlyWhenNew: true,
          describe: (results) => t(`contest.audit.results.${results}`),
        },
        { name: "receipts", type: "checkbox", initial: true },
      ],
    },
  ],
  statusLine,
  secretActs: true,
  copies: ["candidates"],
  settingsPanels: resetPanel,
  listNote: finalsNote,
  controls: hideOrReveal,
  steps,
  missing: ({ candidates, submissions }) => [
    !candidates && !submissions && t("contest.missing.candidates"),
  ],
  beforeClosing,
  embed: { query: "?top=5", height: 480 },
  describe,
};

/** A failure to read must not keep anyone from closing the vote. @param {LiveContest} live */
async function beforeClosing(live) {
  const { provisional } = live;
  const undecided = describeUndecided(await live.get("/undecided").catch(() => ({ provisional })));
  return undecided && `${undecided} ${t("contest.undecided.decide")}`;
}

/** @param {LiveContest} live */
function hideOrReveal(live) {
  /** @param {"live" | "hidden"} results @param {AbortSignal} signal */
  const set = (results, signal) => showAnswer(live, patch(live.path, { results }, { signal }));
  const askToReveal = () =>
    confirmDialog({
      title: t("contest.ask.reveal"),
      text: t("contest.ask.reveal.text"),
      submit: t("contest.do.reveal"),
      onSubmit: (_, signal) => set("live", signal),
    });
  const isHidden = () => live.contest.results === "hidden";
  const element = button(null, (signal) => (isHidden() ? askToReveal() : set("hidden", signal)));
  live.onChange(() => {
    setText(element, isHidden() ? t("contest.do.reveal") : t("contest.do.hide"));
    element.className = isHidden() ? "spark small" : "small";
  });
  return element;
}

/** @param {LiveContest} live @param {AbortSignal} signal */
async function steps(live, signal) {
  const { candidates: count } = live.contest;
  const { candidates } = await live.get("/candidates", { per_page: SAMPLE_SIZE }, signal);
  const hasPhotos = candidates.some((/** @type {{photo_url: string}} */ c) => c.photo_url);
  return [
    { name: "settings", done: rulesOf(live.contest) },
    { name: "import", done: count > 0 && t("contest.candidates", { count }) },
    { name: "photos", done: hasPhotos && t("contest.step.photos.done"), optional: true },
  ];
}
