/** One account in the list, with what the user may do to it. */
import { call, patch, post } from "../../core/api.js";
import { fill, h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { hasRole, refreshSession, session } from "../../core/session.js";
import { time } from "../../core/time.js";
import { button } from "../../ui/action.js";
import { formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { ROLES, roleBadge, roleName } from "../roles.js";
import { roleField, showSecret } from "./parts.js";

/**
 * @typedef {import("../../core/session.js").User & {suspended: boolean, created_at: string}} Person
 */

const LONGEST_REASON = 500;

/** @param {Person} person */
const isSelf = ({ id }) => id === session.user?.id;

/** @param {Person} person */
const isOutranked = ({ role }) =>
  ROLES.indexOf(role) < ROLES.indexOf(session.user?.role ?? "member");

/** A change redraws the row in place, so that nothing moves and the focus stays. @param {Person} person */
export function personRow(person) {
  /** @param {string} label @param {(person: Person) => unknown} change */
  const action = (label, change) => {
    const act = async () => {
      await change(person);
      draw();
    };
    return button(label, act, { class: "quiet small" });
  };
  const role = action(t("account.role.change"), changeRole);
  const reset = action(t("account.link"), makeResetLink);
  const suspension = action("", changeSuspension);
  const name = h("a", { href: `/people/${person.id}` }, person.username);
  const title = h("p", { class: "row" });

  function draw() {
    fill(
      title,
      name,
      person.role !== "member" && roleBadge(person.role),
      person.suspended && h("span", { class: "badge bad" }, t("account.suspended")),
      isSelf(person) && h("span", { class: "badge" }, t("account.you")),
    );
    role.hidden = reset.hidden = !hasRole("admin") || person.suspended;
    suspension.hidden = !isOutranked(person);
    suspension.classList.toggle("account-grave", !person.suspended);
    setText(suspension, person.suspended ? t("account.restore") : t("account.suspend"));
  }
  draw();
  const joined = [t("account.joined"), " ", time(person.created_at)];
  return h(
    "li",
    null,
    h("div", null, title, h("p", { class: "muted small" }, joined)),
    h(
      "div",
      { class: "account-actions", role: "group", "aria-label": person.username },
      role,
      reset,
      suspension,
    ),
  );
}

/** @param {Person} person */
async function changeRole(person) {
  const name = person.username;
  const changed = await formDialog(
    {
      title: t("account.role.title", { name }),
      text: isSelf(person) ? t("account.role.own") : undefined,
      submit: t("ui.save"),
      onSubmit: async (values) => Object.assign(person, await patch(`/users/${person.id}`, values)),
    },
    roleField(ROLES, person.role),
  );
  if (!changed) return;
  toast(t("account.role.done", { name, role: roleName(person.role) }));
  if (isSelf(person)) await refreshSession();
}

/** @param {Person} person */
async function makeResetLink({ id, username: name }) {
  const { url } = await post(`/users/${id}/reset-link`);
  const text = t("account.link.text", { name });
  showSecret({ title: t("account.link.title", { name }), text, secret: url });
}

/** @param {Person} person */
async function changeSuspension(person) {
  const verb = person.suspended ? "restore" : "suspend";
  const name = person.username;
  const path = `/users/${person.id}/suspension`;
  const changed = await formDialog(
    {
      title: t(`account.${verb}.title`, { name }),
      text: t(`account.${verb}.text`),
      submit: t(`account.${verb}`),
      danger: !person.suspended,
      onSubmit: (body) => call(person.suspended ? "DELETE" : "PUT", path, body),
    },
    field({
      name: "reason",
      label: t("account.reason"),
      hint: t("account.reason.hint"),
      maxlength: LONGEST_REASON,
      autocomplete: "off",
    }),
  );
  if (!changed) return;
  person.suspended = !person.suspended;
  toast(t(`account.${verb}.done`, { name }));
}
