/** The webhook: where it goes, its secret, and how its deliveries are doing. */

import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { del, get, post, put } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { copyButton } from "../../ui/copy.js";
import { confirmDialog } from "../../ui/dialog.js";
import { field, form } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { callout, panel, row, stack } from "../../ui/parts.js";
import { watchOutbox } from "../outbox.js";
import { disclosure, moment, titleRow } from "../parts.js";
import { liveView } from "./updates.js";

/** @import { EventConsole, Live } from "./kind.js" */

/**
 * Resolves with null if the event has no webhook.
 * @param {Live} live
 * @param {AbortSignal} signal
 * @returns {Promise<Api.Webhook | null>}
 */
const readWebhook = ({ path }, signal) =>
  get(`${path}/webhook`, { signal }).catch((error) => {
    if (error.code !== "no_webhook") throw error;
    return null;
  });

/** @param {Page} page @param {EventConsole} live */
export default async function webhook(page, live) {
  const path = `${live.path}/webhook`;
  const saved = await readWebhook(live, live.signal);
  const [health, controls] = [stack(), stack()];
  // The topic tells of failure and recovery, but not of each delivery.
  const refresh = button(t("outbox.refresh"), () => latest.reload(), { class: "small" });
  const title = titleRow(t("outbox.deliveries"), refresh);
  const deliveries = h("section", { class: "card stack" }, title, health, controls);

  /** @param {Api.Webhook | null} hook */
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
  watchOutbox(latest.refresh, live.signal);
  const url = field({
    name: "url",
    type: "url",
    label: t("webhook.url"),
    hint: t("webhook.url.hint"),
    value: saved?.url,
    required: true,
  });
  /** @param {object} values @param {AbortSignal} signal */
  async function onSubmit(values, signal) {
    latest.accept(await put(path, values, { signal }));
    toast(t("console.saved"));
  }
  const address = form({ submit: t("console.save"), onSubmit }, url);
  page.root.append(
    panel(t("event.tab.webhook"), t(`${live.kind.name}.webhook.advice`), address),
    region,
  );
}

/** @param {Live} live @param {Api.Webhook} hook */
function healthOf(live, { pending, delivered_at, failure, disabled, old_secret_until }) {
  /** @param {string} label @param {Child} value */
  const fact = (label, value) => [h("dt", null, label), h("dd", null, value)];
  const verdict = failure
    ? t("webhook.failing", { id: String(failure.event_id), count: failure.attempts })
    : t("webhook.well");
  return [
    callout(failure ? "bad" : "good", disabled ? t("webhook.disabled") : verdict),
    old_secret_until &&
      callout(
        "info",
        t("webhook.overlap", { time: formatTime(old_secret_until, live.event.time_zone) }),
      ),
    h(
      "dl",
      { class: "console-facts" },
      failure && fact(t("outbox.error"), h("code", null, failure.error)),
      failure?.retry_at && fact(t("webhook.retryAt"), moment(live, failure.retry_at)),
      fact(t("webhook.pending"), pending),
      fact(t("webhook.last"), delivered_at ? moment(live, delivered_at) : "—"),
    ),
  ];
}

/** @param {string} path @param {Api.Webhook} hook @param {(hook: Api.Webhook | null) => void} show */
function actions(path, { url, secret, failure }, show) {
  /** @param {"skip" | "renew" | "remove"} name @param {(signal: AbortSignal) => Promise<any>} request */
  function careful(name, request) {
    const submit = t(`webhook.${name}`);
    const words = { title: t(`webhook.${name}.ask`), text: t(`webhook.${name}.text`) };
    /** @param {unknown} _ @param {AbortSignal} signal */
    const onSubmit = (_, signal) => request(signal).then(show);
    return button(submit, () => confirmDialog({ ...words, submit, danger: true, onSubmit }));
  }
  /** @param {AbortSignal} signal */
  const retry = (signal) => post(`${path}/retry`, undefined, { signal }).then(show);
  return [
    failure &&
      row(
        button(t("webhook.retry"), retry, { class: "primary" }),
        careful("skip", (signal) =>
          post(`${path}/skip`, { event_id: failure.event_id }, { signal }),
        ),
      ),
    disclosure(
      t("webhook.secret"),
      h(
        "p",
        { class: "row" },
        h("code", null, secret),
        copyButton(secret, t("ui.copy.text"), { class: "small" }),
      ),
    ),
    row(
      careful("renew", (signal) => put(path, { url, new_secret: true }, { signal })),
      careful("remove", (signal) => del(path, { signal })),
    ),
  ];
}
