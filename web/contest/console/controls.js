/** The buttons that run a contest: open, pause and close, hide and reveal. */
import { pointToLink } from "../../console/published.js";
import { patch, post } from "../../core/api.js";
import { now } from "../../core/clock.js";
import { h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { button } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { announce } from "../../ui/notify.js";

/** @typedef {import("../live-contest.js").LiveContest} LiveContest */

const DOUBLE_CLICK_MS = 500;

/** @param {LiveContest} live @param {"open" | "pause" | "close"} action */
async function steer(live, action) {
  live.accept(await post(`${live.path}/${action}`));
  announce(t(`state.${live.contest.state}`));
}

/** Pause and Resume share a button, so it stays busy through the second half of a double click.
 * @param {LiveContest} live @param {"open" | "pause"} action */
const toggle = (live, action) =>
  Promise.all([steer(live, action), new Promise((done) => setTimeout(done, DOUBLE_CLICK_MS))]);

/** @param {"reopen" | "close" | "reveal"} action @param {() => unknown} onSubmit */
const ask = (action, onSubmit) =>
  confirmDialog({
    title: t(`contest.ask.${action}`),
    text: t(`contest.ask.${action}.text`),
    submit: t(`contest.do.${action}`),
    danger: action === "close",
    onSubmit,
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
    onSubmit: () => steer(live, "open"),
  });
  if (agreed) pointToLink(`/console${live.path}`);
}

/** @param {LiveContest} live */
export function controls(live) {
  /** @type {Record<import("../../ui/badge.js").State, [label: string, action: () => unknown]>} */
  const steps = {
    draft: [t("contest.do.publish"), () => publish(live)],
    scheduled: [t("contest.do.pause"), () => toggle(live, "pause")],
    open: [t("contest.do.pause"), () => toggle(live, "pause")],
    paused: [t("contest.do.resume"), () => toggle(live, "open")],
    closed: [t("contest.do.reopen"), () => ask("reopen", () => steer(live, "open"))],
  };
  /** @param {"live" | "hidden"} results */
  const show = async (results) => live.accept(await patch(live.path, { results }));
  const run = button("", () => steps[live.contest.state][1]());
  const close = button(t("contest.do.close"), () => ask("close", () => steer(live, "close")), {
    class: "danger small",
  });
  const veil = button("", () =>
    live.contest.results === "hidden" ? ask("reveal", () => show("live")) : show("hidden"),
  );
  live.onChange(() => {
    const { state, results } = live.contest;
    setText(run, steps[state][0]);
    run.className = state === "paused" ? "primary small" : "small";
    close.setAttribute("aria-disabled", String(state === "draft" || state === "closed"));
    setText(veil, results === "hidden" ? t("contest.do.reveal") : t("contest.do.hide"));
    veil.className = results === "hidden" ? "spark small" : "small";
  });
  return h("div", { class: "row contest-controls" }, run, close, veil);
}
