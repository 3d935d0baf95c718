/** The buttons that run a contest: open, pause and close, hide and reveal. */
import { pointToLink } from "../../console/published.js";
import { patch, post } from "../../core/api.js";
import { now } from "../../core/clock.js";
import { h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { button, disable } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { announce } from "../../ui/notify.js";

/**
 * @typedef {import("../live-contest.js").LiveContest} LiveContest
 * @typedef {import("../../ui/action.js").Run} Run
 */

/** @param {LiveContest} live @param {"open" | "pause" | "close"} action @param {AbortSignal} signal */
async function steer(live, action, signal) {
  live.accept(await post(`${live.path}/${action}`, undefined, { signal }));
  announce(t(`state.${live.contest.state}`));
}

/** @param {"reopen" | "close" | "reveal"} action @param {Run} run */
const ask = (action, run) =>
  confirmDialog({
    title: t(`contest.ask.${action}`),
    text: t(`contest.ask.${action}.text`),
    submit: t(`contest.do.${action}`),
    danger: action === "close",
    onSubmit: (_, signal) => run(signal),
  });

/** Asks, and then makes a draft public. @param {LiveContest} live */
export async function publish(live) {
  const { opens_at, time_zone, candidates } = live.contest;
  const later = opens_at && Date.parse(opens_at) > now();
  const when = later
    ? t("contest.ask.publish.later", { time: formatTime(opens_at, time_zone) })
    : t("contest.ask.publish.now");
  const agreed = await confirmDialog({
    title: t("contest.ask.publish"),
    text: candidates ? when : t("contest.ask.publish.empty", { when }),
    submit: t("contest.do.publish"),
    onSubmit: (_, signal) => steer(live, "open", signal),
  });
  if (agreed) pointToLink(`/console${live.path}`);
}

/** @param {LiveContest} live */
export function controls(live) {
  /** @param {"open" | "pause" | "close"} action @returns {Run} */
  const doing = (action) => (signal) => steer(live, action, signal);
  /** @param {"live" | "hidden"} results @returns {Run} */
  const showing = (results) => async (signal) =>
    live.accept(await patch(live.path, { results }, { signal }));
  /** @type {Record<import("../../ui/badge.js").State, [label: string, action: Run]>} */
  const steps = {
    draft: [t("contest.do.publish"), () => publish(live)],
    scheduled: [t("contest.do.pause"), doing("pause")],
    open: [t("contest.do.pause"), doing("pause")],
    paused: [t("contest.do.resume"), doing("open")],
    closed: [t("contest.do.reopen"), () => ask("reopen", doing("open"))],
  };
  const run = button("", (signal) => steps[live.contest.state][1](signal));
  const close = button(t("contest.do.close"), () => ask("close", doing("close")), {
    class: "danger small",
  });
  const veil = button("", (signal) =>
    live.contest.results === "hidden" ? ask("reveal", showing("live")) : showing("hidden")(signal),
  );
  live.onChange(() => {
    const { state, results } = live.contest;
    setText(run, steps[state][0]);
    run.className = state === "paused" ? "primary small" : "small";
    if (state === "draft") disable(close, t("error.not_published"));
    else disable(close, state === "closed" && t("error.already_closed"));
    setText(veil, results === "hidden" ? t("contest.do.reveal") : t("contest.do.hide"));
    veil.className = results === "hidden" ? "spark small" : "small";
  });
  return h("div", { class: "row contest-controls" }, run, close, veil);
}
