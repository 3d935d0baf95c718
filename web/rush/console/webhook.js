/** The webhook: where it goes, its secret, and how its deliveries are doing. */

import { openConsole } from "../../console/event/frame.js";
import { liveView } from "../../console/event/updates.js";
import { panel } from "../../console/panel.js";
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { del, post, put } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { copyButton } from "../../ui/copy.js";
import { confirmDialog } from "../../ui/dialog.js";
import { field, form } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { readWebhook } from "./deliveries.js";
import { kind } from "./kind.js";
import { moment } from "./parts.js";

/**
 * @typedef {import("./live-rush.js").RushConsole} RushConsole
 * @typedef {import("./deliveries.js").Webhook} Webhook
 */

/** @param {import("../../core/router.js").Page} page */
export default async function webhook(page) {
  const live = await openConsole(kind, page, "webhook");
  const path = `${live.path}/webhook`;
  const saved = await readWebhook(live, live.signal);
  const [health, controls] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  // The topic tells of failure and recovery, but not of each delivery.
  const refresh = button(t("rush.webhook.refresh"), () => latest.reload(), { class: "small" });
  const title = h(
    "div",
    { class: "row spread" },
    h("h2", null, t("rush.webhook.deliveries")),
    refresh,
  );
  const deliveries = h("section", { class: "card stack" }, title, health, controls);

  /** @param {Webhook | null} hook */
  function draw(hook) {
    if (!hook) return null;
    redraw(health, hook, () => healthOf(live, hook));
    redraw(controls, [hook.secret, hook.url, hook.failure?.event_id], () =>
      actions(path, hook, (answer) => latest.accept(answer)),
    );
    return deliveries;
  }

  const region = h("div", null, draw(saved) ?? "");
  const latest = liveView(live, region, (signal) => readWebhook(live, signal), draw);
  const url = field({
    name: "url",
    type: "url",
    label: t("rush.webhook.url"),
    hint: t("rush.webhook.url.hint"),
    value: saved?.url,
    required: true,
  });
  /** @param {object} values @param {AbortSignal} signal */
  async function onSubmit(values, signal) {
    latest.accept(await put(path, values, { signal }));
    toast(t("ui.saved"));
  }
  const address = form({ submit: t("ui.save"), onSubmit }, url);
  page.root.append(panel(t("rush.tab.webhook"), t("rush.webhook.advice"), address), region);
}

/** @param {RushConsole} live @param {Webhook} hook */
function healthOf(live, { pending, delivered_at, failure }) {
  /** @param {string} label @param {import("../../core/dom.js").Child} value */
  const fact = (label, value) => [h("dt", null, label), h("dd", null, value)];
  const verdict = failure
    ? t("rush.webhook.failing", { id: String(failure.event_id), count: failure.attempts })
    : t("rush.webhook.well");
  return [
    h("p", { class: `callout ${failure ? "bad" : "good"}` }, verdict),
    h(
      "dl",
      { class: "rush-facts" },
      failure && fact(t("rush.webhook.error"), h("code", null, failure.error)),
      failure && fact(t("rush.webhook.retryAt"), moment(live, failure.retry_at)),
      fact(t("rush.webhook.pending"), pending),
      fact(t("rush.webhook.last"), delivered_at ? moment(live, delivered_at) : "—"),
    ),
  ];
}

/** @param {string} path @param {Webhook} hook @param {(hook: Webhook | null) => void} show */
function actions(path, { url, secret, failure }, show) {
  /** @param {"skip" | "renew" | "remove"} name @param {(signal: AbortSignal) => Promise<any>} request */
  function careful(name, request) {
    const submit = t(`rush.webhook.${name}`);
    const words = { title: t(`rush.webhook.${name}.ask`), text: t(`rush.webhook.${name}.text`) };
    /** @param {unknown} _ @param {AbortSignal} signal */
    const onSubmit = (_, signal) => request(signal).then(show);
    return button(submit, () => confirmDialog({ ...words, submit, danger: true, onSubmit }));
  }
  return [
    failure &&
      h(
        "div",
        { class: "row" },
        button(
          t("rush.webhook.retry"),
          (signal) => post(`${path}/retry`, undefined, { signal }).then(show),
          {
            class: "primary",
          },
        ),
        careful("skip", (signal) =>
          post(`${path}/skip`, { event_id: failure.event_id }, { signal }),
        ),
      ),
    h(
      "details",
      null,
      h("summary", null, t("rush.webhook.secret")),
      h(
        "p",
        { class: "row" },
        h("code", null, secret),
        copyButton(secret, t("rush.copy"), { class: "small" }),
      ),
    ),
    h(
      "div",
      { class: "row" },
      careful("renew", (signal) => put(path, { url, new_secret: true }, { signal })),
      careful("remove", (signal) => del(path, { signal })),
    ),
  ];
}
