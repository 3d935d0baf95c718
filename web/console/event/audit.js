/** What operators did to an event, in words. */

import { h } from "../../core/dom.js";
import { formatNumber, t } from "../../core/i18n.js";
import { formatTime, time } from "../../core/time.js";
import { get } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { muted } from "../../ui/parts.js";
import { section } from "../parts.js";
import { table } from "../table.js";
import { describeRules } from "./address-rules.js";
import { settingsOf, wordsOf } from "./kind.js";
import { describeListChange } from "./lists.js";
import { liveView } from "./updates.js";

/** @import { AuditEntry, EventConsole, Kind } from "./kind.js" */

const BATCH = 50;
const OUTBOX_ACTIONS = ["webhook_set", "webhook_removed", "webhook_event_skipped", "codes_mailed"];
/** @type {Record<string, string | undefined>} */
const SCHEDULE = { opens_at: "opens", closes_at: "closes", time_zone: "zone" };

/** @param {Page} page @param {EventConsole} live */
export default async function audit(page, live) {
  const title = t("event.tab.audit");
  const region = h("div", { tabindex: -1 });
  const older = button(t("event.audit.older"), showOlder, { hidden: true });
  let wanted = BATCH;

  function showOlder() {
    wanted += BATCH;
    return log.reload();
  }

  /** @param {AbortSignal} signal */
  async function read(signal) {
    /** @type {AuditEntry[]} */
    const entries = [];
    let hasOlder = true;
    while (hasOlder && entries.length < wanted) {
      const query = { before: entries[entries.length - 1]?.id, limit: BATCH };
      const batch = await get(`${live.path}/audit`, { query, signal });
      entries.push(...batch.entries);
      hasOlder = batch.entries.length === BATCH;
    }
    return { entries, hasOlder, zone: live.event.time_zone };
  }

  /** @param {Awaited<ReturnType<typeof read>>} answer */
  function draw({ entries, hasOlder, zone }) {
    if (!hasOlder && document.activeElement === older) region.focus({ preventScroll: true });
    older.hidden = !hasOlder;
    /** @param {AuditEntry} entry */
    const lines = (entry) =>
      describe(live.kind, entry, zone)
        .filter(Boolean)
        .map((line) => h("p", { class: "event-sentence" }, line));
    return table(
      title,
      [
        { label: t("event.audit.action"), cell: lines, wide: true },
        { label: t("event.audit.actor"), cell: ({ actor }) => actor },
        { label: t("plot.time"), cell: ({ at }) => time(at, zone, { second: "2-digit" }) },
      ],
      entries,
      { cards: true },
    );
  }

  const log = liveView(live, region, read, draw);
  const advice = muted(t("event.audit.advice"));
  page.root.append(section(title, null, advice, region, h("p", null, older)));
  await log.ready;
}

/** @param {Kind} kind @param {AuditEntry} entry @param {string} zone */
function describe(kind, entry, zone) {
  const { action, details } = entry;
  if (action === "address_rules_changed") return describeRules(details);
  if (action === "state_changed") {
    const venue = details.venue && { addresses: [details.venue], rule: "allow", venue: true };
    return [t(`${kind.name}.audit.state.${details.state}`), ...(venue ? describeRules(venue) : [])];
  }
  if (action === "people_erased") return [t("event.audit.people_erased")];
  if (OUTBOX_ACTIONS.includes(action)) return [t(`outbox.audit.${action}`, details)];
  if (action !== "settings_changed") return describeListChange(entry) ?? kind.describe(entry, zone);
  // Not every kind's entries say what changed.
  if (!details?.changes) return [t("event.audit.saved")];
  const changes = Object.entries(details.changes);
  if (!changes.length) return [t("event.audit.unchanged")];
  return changes.map(([name, change]) => describeSetting(kind, name, change, zone));
}

const LOOK = ["description", "color", "banner", "listed"];

/** @param {string} name @param {any} to */
const describeLook = (name, to) =>
  to ? t(`look.audit.${name}`, { value: to }) : t(`look.audit.${name}.off`);

/** @param {Kind} kind @param {string} name @param {{from: any, to: any}} change @param {string} zone */
function describeSetting(kind, name, { from, to }, zone) {
  const setting = settingsOf(kind).find((setting) => setting.name === name);
  if (LOOK.includes(name)) return describeLook(name, to);
  if (setting?.describe) return setting.describe(to);
  /** @param {any} value */
  function shown(value) {
    if (value == null) return t("event.audit.nothing");
    if (name.endsWith("_at")) return formatTime(value, zone);
    if (setting?.options) return wordsOf(kind, setting, "option", value);
    return typeof value === "number" ? formatNumber(value) : String(value);
  }
  const label = SCHEDULE[name]
    ? t(`schedule.${SCHEDULE[name]}`)
    : wordsOf(kind, setting ?? { name }, "setting");
  return t("event.audit.setting", { setting: label, from: shown(from), to: shown(to) });
}
