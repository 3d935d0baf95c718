/** Allowing and blocking addresses, and how the audit log tells of it. */

import { t } from "../../core/i18n.js";
import { post } from "../../sdk/api.js";
import { confirmDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";
import { reasonField } from "../parts.js";
import { whoOf } from "./lists.js";

/** @import { EventConsole, Setting } from "./kind.js" */

/** @typedef {Api.AddressRulesRequest["rule"]} Rule */

const LABEL_LENGTH = 8;
const MOST_NAMED = 5;

/** Whether the limit applies to the people whom some settings admit.
 * @param {Values} settings */
function hasFreeIdentities(settings) {
  const who = whoOf(settings);
  return (
    who === "guests" || who === "accounts" || (who === "email" && !settings.email_domains?.length)
  );
}

/** The limit that is in force, or 0. @param {Values} event @returns {number} */
export const limitOf = (event) => (hasFreeIdentities(event) ? event.per_address : 0);

/** @param {number | ""} initial @returns {Setting} */
export const perAddress = (initial) => ({
  name: "per_address",
  type: "number",
  initial,
  attributes: { min: 0, max: 1_000_000, required: initial !== "" },
  shown: hasFreeIdentities,
});

/** As much of an address as the console shows. @param {{address: string}} report */
export const labelOf = ({ address }) => address.slice(0, LABEL_LENGTH);

/** @param {EventConsole} live @param {Api.AddressRulesRequest} request @param {AbortSignal} signal */
export async function setRule(live, request, signal) {
  const { addresses } = await post(`${live.path}/addresses`, request, { signal, slow: true });
  toast(t(`event.address.done.${request.rule}`, { count: addresses.length }));
}

/** Says what a rule will do, and resolves with whether it was made.
 * @param {EventConsole} live @param {Rule} rule
 * @param {Api.AddressReport[]} reports */
export function askForRule(live, rule, reports) {
  const addresses = reports.map(({ address }) => address);
  const people = reports.reduce((sum, report) => sum + report.people, 0);
  return confirmDialog(
    {
      title: t(`event.address.ask.${rule}`, { count: addresses.length }),
      text: [
        t("event.address.affects", { count: people }),
        t(`${live.kind.name}.address.effect.${rule}`),
      ].join(" "),
      submit: t(`event.address.do.${rule}`),
      danger: rule === "block",
      onSubmit: ({ reason }, signal) => setRule(live, { addresses, rule, reason }, signal),
    },
    reasonField(t("event.address.reason"), { autocomplete: "on" }),
  );
}

/** The audit log's lines.
 * @param {{addresses: string[], rule: string | null, venue?: boolean, reason?: string}} change */
export function describeRules({ addresses, rule, venue, reason }) {
  const labels = addresses.slice(0, MOST_NAMED).map((address) => labelOf({ address }));
  const named = labels.join(", ") + (addresses.length > MOST_NAMED ? "…" : "");
  const values = { count: addresses.length, addresses: named };
  const line = t(`event.address.audit.${venue ? "venue" : (rule ?? "none")}`, values);
  return [line, reason && t("event.address.audit.reason", { reason })];
}
