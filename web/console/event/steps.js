/** Leads a newcomer from a draft to a running event. */

import { h, redraw, setText } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { button } from "../../ui/action.js";
import { hint, linkButton, panel, stack } from "../../ui/parts.js";
import { view } from "../../ui/view.js";
import { outboxWarnings } from "../outbox.js";
import { admissionStep } from "./admission.js";
import { askToOpen } from "./controls.js";
import { pageOf } from "./frame.js";
import { listStep } from "./lists.js";
import { onStateChange, refreshOnChange } from "./updates.js";
import { proxyWarning, waitingNotice } from "./venue.js";

/** @import { EventConsole, Step } from "./kind.js" */

/** A draft's steps, which give way to the dashboard when it is published.
 * @param {EventConsole} live @param {() => Child} dashboard */
export function stepsOrDashboard(live, dashboard) {
  const body = stack();
  const name = `${live.kind.name}:${live.event.id}`;
  const warnings = outboxWarnings(live.signal, { name, webhookPage: pageOf(live, "webhook") });
  live.onChange(() => {
    const isDraft = live.event.state === "draft" && hasDuty("run", live.path);
    redraw(body, isDraft, () =>
      isDraft ? liveSteps(live) : [warnings, waitingNotice(live), ...[dashboard()].flat()],
    );
  });
  return stack(proxyWarning(live), body);
}

/** @param {EventConsole} live */
function liveSteps(live) {
  const { kind, path, signal } = live;
  const region = h("div");
  /** @param {AbortSignal} signal */
  async function read(signal) {
    const [own, list] = await Promise.all([kind.steps(live, signal), listStep(live, signal)]);
    return [admissionStep(live), ...own, list].filter((step) => step !== false);
  }
  const steps = view(region, read, (steps) => stepsPanel(live, steps), signal);
  refreshOnChange(live, { refresh: () => live.event.state === "draft" && steps.refresh() });
  return [region, h("p", null, h("a", { href: path }, t(`${kind.name}.steps.preview`)))];
}

/** @param {EventConsole} live @param {Step[]} steps */
function stepsPanel(live, steps) {
  const { kind } = live;
  const next = steps.find(({ done, optional }) => !done && !optional);

  /** @param {Step} step */
  const words = ({ name, shared }, end = "") =>
    shared ? t(`event.step.${name}${end}`) : t(`${kind.name}.step.${name}${end}`);

  /** @param {Step} step @param {HTMLElement} action */
  function item(step, action) {
    const { done } = step;
    const tick = done && h("span", { class: "sr-only" }, t("event.step.done"));
    const title = h("h3", null, words(step), tick);
    const text = hint(done || words(step, ".advice"));
    return h("li", { class: done && "event-done" }, h("div", null, title, text), action);
  }

  const items = steps.map((step) => {
    const label = words(step, step.done ? ".again" : ".go");
    return item(
      step,
      linkButton(pageOf(live, step.name), label, step === next ? "primary small" : "small"),
    );
  });
  const publish = button(t(`${kind.name}.step.publish.go`), () => askToOpen(live), {
    class: next ? "small" : "primary small",
  });
  const last = item({ name: "publish", done: false }, publish);
  const list = h("ol", { class: "event-steps" }, items, last);
  return panel(t("event.steps"), t(`${kind.name}.steps.advice`), list);
}

/** The way back to a draft's steps, from a page that one of them leads to.
 * @param {EventConsole} live */
export function backToSteps(live) {
  const { kind, event } = live;
  if (event.state !== "draft") return null;
  const link = linkButton(pageOf(live), t(`${kind.name}.steps.continue`), "primary");
  onStateChange(live, () => setText(link, t("event.steps.share")));
  return link;
}
