/** The buttons that run an event: publish, pause, resume, close and reopen. */

import { now } from "../../core/clock.js";
import { h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { get, post } from "../../sdk/api.js";
import { button, disable } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";
import { emptyList } from "./lists.js";
import { onStateChange, showAnswer } from "./updates.js";
import { venueAdvice } from "./venue.js";

/** @import { EventConsole } from "./kind.js" */

/** @param {EventConsole} live */
export function controls(live) {
  const { kind } = live;
  /** @type {Run} */
  const pause = (signal) => transition(live, "pause", signal);
  /** @type {Record<Api.RushState, [label: string, run: Run]>} */
  const next = {
    draft: [t("event.do.publish"), () => askToOpen(live)],
    scheduled: [t("event.do.pause"), pause],
    open: [t("event.do.pause"), pause],
    paused: [t("event.do.resume"), (signal) => transition(live, "open", signal)],
    closed: [t(`${kind.name}.do.reopen`), () => askToOpen(live)],
  };
  // Once the state has moved, Pause means a new pause, even if the last was never answered.
  let moves = 0;
  onStateChange(live, () => moves++);
  /** @type {Run} */
  const run = (signal) => next[live.event.state][1](signal);
  const main = button(null, run, { class: "small" }, { about: () => moves });
  const close = button(t(`${kind.name}.do.close`), () => askToClose(live), {
    class: "danger small",
  });
  live.onChange(() => {
    const { state } = live.event;
    setText(main, next[state][0]);
    main.classList.toggle("primary", state === "paused");
    if (state === "draft") disable(close, t("error.not_published"));
    else disable(close, state === "closed" && t("error.already_closed"));
  });
  return h("div", { class: "row event-controls" }, main, close, kind.controls?.(live));
}

/** @param {EventConsole} live @param {"open" | "pause" | "close"} action @param {AbortSignal} signal */
const transition = (live, action, signal) =>
  showAnswer(live, post(`${live.path}/${action}`, undefined, { signal }));

/** Says what publishing or reopening will do, and what seems to be missing.
 * @param {EventConsole} live */
export async function askToOpen(live) {
  const { kind, path, signal } = live;
  const event = await get(path, { signal });
  const action = event.state === "draft" ? "publish" : "reopen";
  const when =
    event.opens_at && Date.parse(event.opens_at) > now()
      ? t(`${kind.name}.ask.open.later`, { time: formatTime(event.opens_at, event.time_zone) })
      : t(`${kind.name}.ask.${action}.now`);
  const venue = action === "publish" && (await venueAdvice(live));
  const missing = [...(kind.missing?.(event) ?? []), await emptyList(event, live)];
  const agreed = await confirmDialog({
    title: t(`${kind.name}.ask.${action}`),
    text: [...missing, when, venue].filter(Boolean).join(" "),
    submit: action === "publish" ? t("event.do.publish") : t(`${kind.name}.do.reopen`),
    onSubmit: (_, signal) => transition(live, "open", signal),
  });
  // Going to the dashboard would lose a half-filled form on the present tab.
  const isElsewhere = location.pathname !== `/console${path}`;
  if (agreed && action === "publish" && isElsewhere) toast(t("event.published"));
}

/** @param {EventConsole} live */
async function askToClose(live) {
  const { kind } = live;
  return confirmDialog({
    title: t(`${kind.name}.ask.close`),
    text: [t(`${kind.name}.ask.close.text`), await kind.beforeClosing?.(live)].join(" ").trim(),
    submit: t(`${kind.name}.do.close`),
    danger: true,
    onSubmit: (_, signal) => transition(live, "close", signal),
  });
}
