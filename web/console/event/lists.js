/** What every kind of event's console shares about codes, rosters and other imported lists. */

import { h } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { del, get } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { callout } from "../../ui/parts.js";
import { exportLinks, titleRow } from "../parts.js";
import { pagedList } from "./paged-list.js";
import { shownWhile } from "./updates.js";

/** @import { AuditEntry, EventConsole, Live, Step, Tab } from "./kind.js" */

const LISTS = ["codes", "roster"];

/** Who may take part, which each kind has its own name for. @param {object} event @returns {string} */
export const whoOf = (event) => Object(event).voters ?? Object(event).entry;

/** @type {Tab<Live>[]} */
export const listTabs = LISTS.map((name) => ({
  name,
  shown: ({ event }) => whoOf(event) === name,
}));

/** The list that an event goes by, if any, and its length.
 * @param {object} event @param {string} path @param {AbortSignal} signal */
async function listOf(event, path, signal) {
  const name = whoOf(event);
  if (!LISTS.includes(name)) return undefined;
  const { total } = await get(`${path}/${name}`, { query: { per_page: 1 }, signal });
  return { name, count: total };
}

/** @param {Live} live @param {AbortSignal} signal @returns {Promise<Step | false>} */
export async function listStep({ event, path }, signal) {
  const list = await listOf(event, path, signal);
  if (!list) return false;
  const { name, count } = list;
  return { name, shared: true, done: count > 0 && t(`event.step.${name}.done`, { count }) };
}

/** The warning before an event opens to nobody. @param {object} event @param {Live} live */
export async function emptyList(event, { path, signal }) {
  const list = await listOf(event, path, signal);
  return list?.count === 0 && t(`event.${list.name}.missing`);
}

/** Says so on a list's page while the event does not go by it. @param {Live} live @param {string} name */
export const unusedNote = (live, name) =>
  shownWhile(live, () => whoOf(live.event) !== name, callout("warn", t(`event.${name}.unused`)));

/** The rows of a list. Where acts are secret it follows only edits: a row that changed along with a
 * tally would show when that person voted, and for whom.
 * @param {EventConsole} live @param {Parameters<typeof pagedList>[1]} list */
export function listRows(live, list) {
  if (!live.kind.secretActs) return pagedList(live, list);
  const rows = pagedList({ signal: live.signal }, list);
  live.onEdit(rows.refresh);
  return rows;
}

/** A list's heading, with its exports and other actions.
 * @param {EventConsole} live @param {string} name
 * @param {Child[]} actions */
export function listHeading({ kind, path }, name, ...actions) {
  const exports = exportLinks(`${path}/${name}`, t(`event.${name}.export`));
  return titleRow(t(`${kind.name}.tab.${name}`), exports, ...actions);
}

/** The audit log's lines for a change to a list, or nothing for any other entry.
 * @param {AuditEntry} entry */
export function describeListChange({ action, details }) {
  if (!/^(codes_issued|code_|roster_)/.test(action)) return undefined;
  const { person, name, number, changed = [undefined], reason } = details;
  const values = { ...details, number: String(number), who: name ? `${name} (${person})` : person };
  return [
    ...changed.map((/** @type {string} */ field) =>
      errorText({ code: action, field, message: action, values }, "event.audit"),
    ),
    reason && t("event.audit.reason", { reason }),
  ];
}

/** A small file to start from. The mark at its start tells Excel that it is UTF-8.
 * @param {string} name @param {string} rows */
export function exampleLink(name, rows) {
  const href = `data:text/csv,${encodeURIComponent(`\ufeff${rows}`)}`;
  return h("p", null, h("a", { href, download: `${name}.csv` }, t("event.example")));
}

/**
 * Undoes the import of a wrong file, which is possible only in a draft.
 * @param {Live} live
 * @param {string} name The list's, in the API.
 * @param {string} title The question.
 * @param {() => unknown} onCleared
 */
export function clearButton(live, name, title, onCleared) {
  const ask = () =>
    confirmDialog({
      title,
      text: t("event.clearAll.text"),
      submit: t("event.clearAll"),
      danger: true,
      onSubmit: (_, signal) => del(`${live.path}/${name}`, { signal }).then(onCleared),
    });
  const element = button(t("event.clearAll"), ask, { class: "danger small" });
  return shownWhile(live, () => live.event.state === "draft", element);
}
