import { t } from "../../core/i18n.js";

/**
 * How a kind of event describes itself to the console, in `AREA/console/kind.js`. The pages in this
 * folder know no kind by name. docs/client.md lists the steps to a new kind or a new setting.
 */

/**
 * @template {Live} [L=any]
 * @typedef {object} Kind
 * @property {import("../../core/events.js").KindName} name Its area, which also begins its topics
 *   and its words.
 * @property {(page: Page) => Promise<L>} load Reads the event, and follows its topic for operators.
 * @property {Tab<L>[]} tabs Those between Dashboard and Webhook.
 * @property {(live: L) => Child} statusLine Its state, and what comes next.
 * @property {(live: EventConsole<L>) => Child} [controls] Buttons besides Pause and Close.
 * @property {SettingGroup[]} settings Those besides the title and the schedule. One is an
 *   `admissionGroup`.
 * @property {(live: L, signal: AbortSignal) => Step[] | Promise<Step[]>} steps Those between who may
 *   take part and the codes or roster.
 * @property {(event: L["event"]) => (string | false)[]} [missing] What to warn of before it opens,
 *   besides an empty list of codes or people.
 * @property {string[]} [copies] What a copy can take along, by the API's names. Their words are
 *   `KIND.copy.NAME` and its `.hint`.
 * @property {(live: L) => Child} [settingsPanels] They follow the settings, beside Copy.
 * @property {(live: L, list: string) => Child} [listNote] Shown above its codes or roster.
 * @property {boolean} [secretActs] Operators must not learn what a known person did, or when.
 * @property {(live: L, person: string) => Child} [personLink] From a roster's id to what they did.
 * @property {(live: L) => Promise<string>} [beforeClosing] What to know before it closes.
 * @property {{query?: string, height: number}} embed
 * @property {(entry: AuditEntry, zone: string) => Child[]} describe The lines of an entry in the
 *   audit log, other than a change of state or of settings. Empty ones are left out.
 */

/**
 * An event that stays current.
 * @typedef {object} Live
 * @property {import("../../core/events.js").AnyEvent} event
 * @property {string} path Its public page, and its place in the API.
 * @property {AbortSignal} signal
 * @property {(listener: () => void) => void} onChange Calls now, and after every change.
 * @property {(listener: () => void) => void} onEdit Calls when the settings may have changed.
 * @property {(event: any) => void} accept Takes the answer to a write, ahead of its frame.
 * @property {number} [snapshots] How many have come, if `accept` cannot itself tell a stale answer.
 */

/**
 * @template {Live} [L=Live]
 * @typedef {L & {kind: Kind}} EventConsole
 */

/**
 * @template L
 * @typedef {object} Tab Its words are `KIND.tab.NAME`.
 * @property {string} name The end of its address.
 * @property {(live: L) => unknown} [shown]
 * @property {(live: L) => number} [count] Of what waits there.
 */

/**
 * @typedef {object} SettingGroup
 * @property {string} [name] Gives it the heading `KIND.group.NAME`.
 * @property {string} [id] For a group that also has a page of its own.
 * @property {Setting[]} settings
 *
 * @typedef {object} Setting Its words are `KIND.setting.NAME` and `KIND.hint.NAME`. One with options
 *   has `KIND.option.NAME.OPTION` and `KIND.hint.NAME.OPTION` in place of the hint.
 * @property {string} name The API's.
 * @property {string} [shared] For one that every kind has: its words begin with `event`, and have this
 *   for NAME.
 * @property {string | number | boolean | string[]} initial For a new event.
 * @property {string} [type] As for `field`, or "radio".
 * @property {string[]} [options]
 * @property {(option: string) => string | false} [needs] What the site lacks for an option, which
 *   is then shown disabled, with these words.
 * @property {Record<string, unknown>} [attributes]
 * @property {(field: import("../../ui/form.js").Field, value: any) => SettingField} [draw] In place
 *   of `field`.
 * @property {boolean} [onlyWhenNew] Afterwards it is changed elsewhere.
 * @property {(values: Values) => boolean} [shown]
 * @property {(values: Values) => string | false} [warning]
 * @property {(values: Values) => Values | false} [implies] What changing it does to other settings.
 * @property {(value: any) => string} [describe] The audit log's line for a change to this value.
 *
 * @typedef {HTMLElement & {read?: () => unknown}} SettingField
 *
 * @typedef {object} Step Its words are `KIND.step.NAME`, with `.advice` and `.go` until it is done,
 *   and `.again` afterwards.
 * @property {string} name Also that of its page.
 * @property {string | false} done What has been done.
 * @property {boolean} [optional]
 * @property {boolean} [shared] Its words begin with `event`.
 *
 * @typedef {Api.AuditLog["entries"][number] & {details: any}} AuditEntry
 */

/** @param {Kind} kind */
export const settingsOf = (kind) => kind.settings.flatMap((group) => group.settings);

/** A setting's label or hint, or an option's.
 * @param {Kind} kind @param {Pick<Setting, "name" | "shared">} setting
 * @param {"setting" | "option" | "hint"} part @param {string} [option] */
export const wordsOf = (kind, { name, shared }, part, option) =>
  t([shared ? "event" : kind.name, part, shared ?? name, option].filter(Boolean).join("."));
