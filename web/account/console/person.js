/** One account in the list, with what the user may do to it. */

import { reasonField } from "../../console/parts.js";
import { fill, h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { hasRole, outranks, refreshSession, session } from "../../core/session.js";
import { site } from "../../core/site.js";
import { time } from "../../core/time.js";
import { call, del, patch, post } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { confirmDialog, formDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";
import { badge } from "../../ui/parts.js";
import { askToErase } from "../erase-dialog.js";
import { usernameField } from "../fields.js";
import { ROLES, roleBadge, roleName } from "../roles.js";
import { limitBadges, roleFields } from "./limits.js";
import { accountRow, showSecret } from "./parts.js";

/** @typedef {Api.User & {suspended: boolean, created_at: string}} Person */

/** @param {Person} person */
const isSelf = ({ id }) => id === session.user?.id;

/**
 * A change redraws the row in place, so that the focus stays.
 * @param {Person} person
 * @param {() => unknown} onChange Should lead to a call of the result's `update`.
 */
export function personRow(person, onChange) {
  /** @param {string} label @param {(person: Person, signal: AbortSignal) => unknown} change */
  const action = (label, change) =>
    button(label, async (signal) => (await change(person, signal)) && onChange(), {
      class: "quiet small",
    });
  const role = action(t("account.role.change"), changeRole);
  const reset = action(t("account.link"), makeResetLink);
  const rename = action(t("account.rename.short"), changeName);
  const erase = action(t("account.erase"), eraseAccount);
  erase.classList.add("account-grave");
  const suspension = action("", changeSuspension);
  const name = person.provider ? h("bdi") : h("a", { href: site.feed && `/people/${person.id}` });
  const title = h("p", { class: "row" });

  /** @param {Person} fresh */
  function update(fresh) {
    person = fresh;
    setText(name, person.username);
    fill(
      title,
      name,
      person.role !== "member" && roleBadge(person.role),
      limitBadges(person),
      person.suspended && badge("bad", t("account.suspended")),
      isSelf(person) && badge("", t("account.you")),
    );
    role.hidden = reset.hidden = !hasRole("admin") || person.suspended || Boolean(person.provider);
    rename.hidden = !hasRole("admin") || Boolean(person.provider);
    erase.hidden = !hasRole("admin") || isSelf(person);
    suspension.hidden = !outranks(person.role);
    suspension.classList.toggle("account-grave", !person.suspended);
    setText(suspension, person.suspended ? t("account.restore") : t("account.suspend"));
  }
  const about = person.provider
    ? t(`account.subject.${person.provider}`, { subject: person.subject ?? "" })
    : [t("account.joined"), " ", time(person.created_at)];
  const element = accountRow(person.username, title, about, role, reset, rename, suspension, erase);
  return Object.assign(element, { update });
}

/** @param {Person} person */
async function changeRole(person) {
  const name = person.username;
  const role = await roleFields(ROLES, person);
  const changed = await formDialog(
    {
      title: t("account.role.title", { name }),
      text: isSelf(person) ? t("account.role.own") : undefined,
      submit: t("console.save"),
      onSubmit: (_, signal) => patch(`/users/${person.id}`, role.read(), { signal }),
    },
    role,
  );
  if (!changed) return false;
  toast(t("account.role.done", { name, role: roleName(changed.role) }));
  if (isSelf(person)) await refreshSession();
  return true;
}

/** @param {Person} person */
async function changeName(person) {
  const changed = await formDialog(
    {
      title: t("account.rename.title", { name: person.username }),
      text: t("account.rename.other"),
      submit: t("console.save"),
      onSubmit: (values, signal) => patch(`/users/${person.id}`, values, { signal }),
    },
    usernameField({ label: t("account.rename.new"), value: person.username, autocomplete: "off" }),
  );
  if (changed && isSelf(person)) await refreshSession();
  return Boolean(changed);
}

/** @param {Person} person */
async function eraseAccount({ id, username }) {
  const erase = (/** @type {AbortSignal} */ signal) => del(`/users/${id}`, { signal, slow: true });
  const erased = await askToErase(username, t("account.erase.text"), erase);
  if (erased) toast(t("account.erase.done"));
  return erased;
}

/** @param {Person} person @param {AbortSignal} signal */
async function makeResetLink({ id, username: name }, signal) {
  const { url } = await post(`/users/${id}/reset-link`, undefined, { signal });
  const text = t("account.link.text", { name });
  showSecret({ title: t("account.link.title", { name }), text, secret: url });
}

/** @param {Person} person */
function changeSuspension(person) {
  const verb = person.suspended ? "restore" : "suspend";
  const name = person.username;
  const path = `/users/${person.id}/suspension`;
  return confirmDialog(
    {
      title: t(`account.${verb}.title`, { name }),
      text: t(`account.${verb}.text`),
      submit: t(`account.${verb}`),
      danger: !person.suspended,
      onSubmit: (body, signal) => call(person.suspended ? "DELETE" : "PUT", path, body, { signal }),
      done: t(`account.${verb}.done`, { name }),
    },
    reasonField(t("account.reason"), { hint: t("account.reason.hint") }),
  );
}
