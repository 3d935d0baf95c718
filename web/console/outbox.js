/** News of webhooks and mail that do not get through. */

import { watchSnapshots } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasRole } from "../core/session.js";
import { callout } from "../ui/parts.js";

/** @param {(health: Api.OutboxHealth) => void} listener @param {AbortSignal} signal */
export const watchOutbox = (listener, signal) =>
  hasRole("operator") && watchSnapshots("outbox", listener, signal);

/** @param {string} text @param {string} href */
const warning = (text, href) => callout("bad", text, " ", h("a", { href }, t("outbox.see")));

/**
 * Warnings for a dashboard, which take no room while all is well.
 * @param {AbortSignal} signal
 * @param {{name: string, webhookPage: string}} [event] By default, the mail of the whole site.
 */
export function outboxWarnings(signal, event) {
  const element = h("div", { class: "stack", hidden: true });
  watchOutbox(({ webhooks, mails }) => {
    const count = event ? mails[event.name] : Object.values(mails).reduce((a, b) => a + b, 0);
    const isFailing = event && event.name in webhooks;
    element.hidden = !isFailing && !count;
    redraw(element, [isFailing, count], () => [
      isFailing && warning(t("webhook.warning"), event.webhookPage),
      count > 0 &&
        warning(
          t("mail.warning", { count }),
          `/console/mail${event ? `?event=${event.name}` : ""}`,
        ),
    ]);
  }, signal);
  return element;
}
