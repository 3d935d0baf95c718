/** Finds accounts, and lets an admin make one. The address keeps the search. */

import { pageHeading } from "../../console/parts.js";
import { watch } from "../../core/connection.js";
import { fill, h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { navigate, setQuery } from "../../core/router.js";
import { hasRole } from "../../core/session.js";
import { get, patch, post } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { formDialog } from "../../ui/dialog.js";
import { field, formValues } from "../../ui/form.js";
import { onTyped } from "../../ui/keys.js";
import { keyedList } from "../../ui/list.js";
import { toast, toastError } from "../../ui/notify.js";
import { pagedView, pageIn } from "../../ui/paged.js";
import { stack } from "../../ui/parts.js";
import { notice } from "../../ui/states.js";
import { newPasswordField, usernameField } from "../fields.js";
import { ROLES } from "../roles.js";
import { roleFields } from "./limits.js";
import { roleOptions } from "./parts.js";
import { personRow } from "./person.js";

/** @import { Person } from "./person.js" */

const PER_PAGE = 25;

/** @param {Page} page */
export default async function people({ root, query, signal, setTitle }) {
  const filters = filterBar(query, () => list.show(1));
  const count = h("p", { class: "muted small", role: "status" });
  const rows = h("ul", { class: "account-list" });
  const drawRows = keyedList(rows, {
    create: (/** @type {Person} */ person) => personRow(person, () => list.show()),
    update: (row, person) => row.update(person),
  });

  /** @param {{users: Person[], total: number}} answer @param {number} page */
  function draw({ users, total }, page) {
    setQuery({ ...formValues(filters), page: page > 1 ? page : null });
    setText(count, t("account.people.count", { count: total }));
    drawRows(users);
    if (total) return rows;
    return notice({ title: t("account.people.none"), text: t("account.people.none.text") });
  }

  /** @param {object} paging @param {AbortSignal} signal */
  const read = (paging, signal) =>
    get("/accounts", { query: { ...formValues(filters), ...paging }, signal });
  const list = pagedView({ read, draw, perPage: PER_PAGE, page: pageIn(query) }, signal);
  watch("accounts", list.refresh, signal);

  setTitle(t("console.people"));
  const add = hasRole("admin") && button(t("account.add"), addAccount, { class: "primary" });
  fill(root, pageHeading(t("console.people"), add), filters, stack(count, list));
  await list.ready;
}

/** @param {URLSearchParams} query @param {() => void} onChange */
function filterBar(query, onChange) {
  /** @param {string} name @param {string} label @param {[string, string][]} choices */
  const choice = (name, label, choices) => {
    const value = choices.find(([value]) => value === query.get(name))?.[0];
    return field({ name, label, value, options: [["", t("account.people.any")], ...choices] });
  };
  const bar = h(
    "div",
    { class: "account-filters", role: "search" },
    field({ name: "q", type: "search", label: t("console.search"), value: query.get("q") }),
    choice("role", t("account.role"), roleOptions(ROLES)),
    choice("suspended", t("console.state"), [
      ["false", t("account.active")],
      ["true", t("account.suspended")],
    ]),
  );
  return onTyped(bar, onChange);
}

async function addAccount() {
  const role = await roleFields(ROLES, { role: "member" });
  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit({ username, password }, signal) {
    const wanted = role.read();
    if (wanted.events?.length === 0) throw { code: "invalid_value", field: "events" };
    const { user } = await post("/users", { username, password }, { signal });
    toast(t("account.add.done", { name: user.username }));
    // The account exists by now, so a refused role must not ask for it to be made again.
    if (wanted.role !== user.role)
      await patch(`/users/${user.id}`, wanted, { signal }).catch(toastError);
    navigate(`/console/people?${new URLSearchParams({ q: user.username })}`);
  }
  return formDialog(
    { title: t("account.add"), text: t("account.add.text"), submit: t("account.make"), onSubmit },
    usernameField({ autocomplete: "off" }),
    newPasswordField(),
    role,
  );
}
