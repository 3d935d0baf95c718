/** Leads a newcomer from a draft to a running contest. */

import { panel } from "../../console/panel.js";
import { stepList } from "../../console/steps.js";
import { setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { button } from "../../ui/action.js";
import { rulesOf } from "../status.js";
import { publish } from "./controls.js";
import { pageOf } from "./frame.js";
import { linkButton } from "./parts.js";

/** @typedef {import("../live-contest.js").LiveContest} LiveContest */

const SAMPLE_SIZE = 1000;

/** @param {LiveContest} live @param {AbortSignal} signal */
export async function readProgress(live, signal) {
  const { candidates: count, voters } = live.contest;
  const rules = t("contest.step.settings.done", {
    voters: t(`contest.option.voters.${voters}`),
    rules: rulesOf(live.contest),
  });
  const [{ candidates }, codes] = await Promise.all([
    live.get("/candidates", { per_page: SAMPLE_SIZE }, signal),
    voters === "codes" && live.get("/codes", { per_page: 1 }, signal),
  ]);
  const hasPhotos = candidates.some((/** @type {{photo_url: string}} */ c) => c.photo_url);
  return { count, rules, hasPhotos, codes };
}

/** @param {LiveContest} live @param {Awaited<ReturnType<typeof readProgress>>} progress */
export function steps(live, { count, rules, hasPhotos, codes }) {
  const needsCodes = codes && !codes.total;
  const codesMade = codes?.total > 0 && t("contest.codes.count", { count: codes.total });

  /** @param {string} name Of the step, and of its page. @param {string | false} done @param {boolean} [next] */
  const step = (name, done, next) =>
    item(
      name,
      done,
      linkButton(
        pageOf(live, name),
        t(`contest.step.${name}.go`),
        next ? "primary small" : "small",
      ),
    );
  const ready = count > 0 && !needsCodes;
  const open = button(t("contest.do.publish"), () => publish(live), {
    class: ready ? "primary small" : "small",
  });
  return panel(
    t("contest.steps"),
    t("contest.steps.advice"),
    stepList([
      step("settings", rules),
      step("import", count > 0 && t("contest.candidates", { count }), !count),
      step("photos", hasPhotos && t("contest.step.photos.done")),
      ...(codes ? [step("codes", codesMade, count > 0 && needsCodes)] : []),
      item("publish", false, open),
    ]),
  );
}

/** @param {string} name @param {string | false} done What has been done. @param {HTMLElement} action */
const item = (name, done, action) => ({
  title: t(`contest.step.${name}`),
  text: done || t(`contest.step.${name}.advice`),
  done: Boolean(done),
  action,
});

/** The way back to the steps, from a page that one of them leads to. @param {LiveContest} live */
export function backToSteps(live) {
  if (live.contest.state !== "draft") return null;
  const link = linkButton(pageOf(live), t("contest.steps.continue"), "primary");
  live.onChange(() => live.contest.state !== "draft" && setText(link, t("contest.steps.share")));
  return link;
}
