import { fill, h } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { site } from "../../core/site.js";
import { time } from "../../core/time.js";
import { get } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { muted, stack } from "../../ui/parts.js";
import { notice } from "../../ui/states.js";

/** @typedef {Api.AuditLog["entries"][number] & {details: any}} Entry */

/** What operators did to posts and accounts. @param {Page} page */
export default async function audit({ root, signal, setTitle }) {
  let cursor = "";
  const list = h("ol", { class: "feed-posts feed-audit" });
  const older = button(t("feed.audit.older"), async () => (await readOn())[0]?.focus());

  async function readOn() {
    /** @type {{entries: Entry[], next: string}} */
    const { entries, next } = await get("/audit", { query: { cursor }, signal });
    const rows = entries.map(row);
    list.append(...rows);
    cursor = next;
    older.hidden = !next;
    return rows;
  }

  const isEmpty = !(await readOn()).length;
  setTitle(t("console.audit"));
  fill(
    root,
    stack(h("h1", null, t("console.audit")), muted(t("feed.audit"))),
    isEmpty ? notice({ title: t("feed.audit.empty") }) : list,
    h("div", null, older),
  );
}

/** @param {Entry} entry */
function row({ at, actor, action, details }) {
  const { user_id, provider, username, post_id, token_id, name, role, reason, count } = details;
  const limited = [details.duty && t(`duty.${details.duty}`), ...(details.events ?? [])].filter(
    Boolean,
  );
  const limits = limited.length ? ` (${limited.join(", ")})` : "";
  const values = {
    id: String(post_id ?? token_id ?? details.id ?? user_id),
    name: name ?? (username || t("feed.audit.erased", { id: String(user_id) })),
    count,
    role: role && t(`feed.role.${role}`) + limits,
  };
  // Like a refusal, an action with no words of its own is shown as the server names it.
  const deed = errorText(
    { code: action, field: details.kind, message: action, values },
    "feed.did",
  );
  // Someone who logs in elsewhere has no profile.
  const href = provider
    ? `/console/people?${new URLSearchParams({ q: username ?? "" })}`
    : `/people/${user_id}`;
  return h(
    "li",
    { tabindex: -1 },
    h("p", null, username && site.feed ? h("a", { href }, deed) : deed),
    reason && h("p", { class: "feed-text", dir: "auto" }, reason),
    h("p", { class: "muted small" }, h("bdi", null, actor), " · ", time(at)),
  );
}
