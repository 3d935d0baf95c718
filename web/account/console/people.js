/** Finds accounts, and lets an admin make one. The address keeps the search. */

import { get, patch, post } from "../../core/api.js";
import { fill, h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { navigate, setQuery } from "../../core/router.js";
import { hasRole } from "../../core/session.js";
import { button } from "../../ui/action.js";
import { formDialog } from "../../ui/dialog.js";
import { field, formValues } from "../../ui/form.js";
import { toast, toastError } from "../../ui/notify.js";
import { pageIn, pager } from "../../ui/pager.js";
import { load, notice } from "../../ui/states.js";
import { onTyped } from "../../ui/typing.js";
import { newPasswordField, usernameField } from "../fields.js";
import { ROLES } from "../roles.js";
import { roleField, roleOptions } from "./parts.js";
import { personRow } from "./person.js";

const PER_PAGE = 25;

/** @param {import("../../core/router.js").Page} page */
export default async function people({ root, query, signal, setTitle }) {
  const filters = filterBar(query, () => show(1));
  const count = h("p", { class: "muted small", role: "status" });
  const results = h("div");
  const pages = pager(show);

  /** @param {number} page */
  function show(page) {
    const search = formValues(filters);
    setQuery({ ...search, page: page > 1 ? page : null });
    return load(results, async (isLatest) => {
      const query = { ...search, page, per_page: PER_PAGE };
      const { users, total } = await get("/accounts", { query, signal });
      if (!isLatest()) return null;
      setText(count, t("account.people.count", { count: total }));
      pages.update({ page, total, perPage: PER_PAGE });
      if (users.length) return h("ul", { class: "account-list" }, users.map(personRow));
      return notice({ title: t("account.people.none"), text: t("account.people.none.text") });
    });
  }

  setTitle(t("console.people"));
  const add = hasRole("admin") && button(t("account.add"), addAccount, { class: "primary" });
  fill(
    root,
    h("div", { class: "row spread" }, h("h1", null, t("console.people")), add),
    filters,
    h("div", { class: "stack" }, count, results, pages),
  );
  await show(pageIn(query));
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
    field({ name: "q", type: "search", label: t("ui.search"), value: query.get("q") }),
    choice("role", t("account.role"), roleOptions(ROLES)),
    choice("suspended", t("console.state"), [
      ["false", t("account.active")],
      ["true", t("account.suspended")],
    ]),
  );
  return onTyped(bar, onChange);
}

function addAccount() {
  /** @param {import("../../ui/form.js").Values} values */
  async function onSubmit({ role, ...credentials }) {
    const { user } = await post("/users", credentials);
    toast(t("account.add.done", { name: user.username }));
    // The account exists by now, so a refused role must not ask for it to be made again.
    if (role !== user.role) await patch(`/users/${user.id}`, { role }).catch(toastError);
    navigate(`/console/people?${new URLSearchParams({ q: user.username })}`);
  }
  return formDialog(
    { title: t("account.add"), text: t("account.add.text"), submit: t("account.make"), onSubmit },
    usernameField({ autocomplete: "off" }),
    newPasswordField(),
    roleField(ROLES, "member"),
  );
}
