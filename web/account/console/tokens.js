/** API tokens: make one, see its secret once, revoke it, or confirm it after a restore. */

import { pageHeading, section } from "../../console/parts.js";
import { watch } from "../../core/connection.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { publicUrl } from "../../core/session.js";
import { time } from "../../core/time.js";
import { del, get, post, put } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { confirmDialog, formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { badge, callout, stack } from "../../ui/parts.js";
import { notice } from "../../ui/states.js";
import { view } from "../../ui/view.js";
import { roleBadge } from "../roles.js";
import { limitBadges, roleFields } from "./limits.js";
import { accountRow, showSecret } from "./parts.js";

const LONGEST_NAME = 100;

/** @param {Page} page */
export default async function tokens({ root, signal, setTitle }) {
  const region = h("div");
  const add = button(t("account.token.new"), () => makeToken(list.reload), { class: "primary" });
  // The pressed button goes with its row.
  const onChanged = () => list.reload().then(() => add.focus());

  /** @param {{tokens: Api.ApiToken[]}} answer @returns {Element} */
  function draw({ tokens }) {
    const rows = tokens.map((token) => tokenRow(token, onChanged));
    if (!rows.length) {
      return notice({ title: t("account.token.none"), text: t("account.token.none.text") });
    }
    return stack(
      tokens.some((token) => token.unconfirmed) &&
        callout("warn", t("account.token.unconfirmed.text")),
      h("ul", { class: "account-list" }, rows),
    );
  }
  const list = view(region, (signal) => get("/tokens", { signal }), draw, signal);
  watch("accounts", list.refresh, signal);
  setTitle(t("console.tokens"));
  fill(root, pageHeading(t("console.tokens"), add), region, usage());
  await list.ready;
}

function usage() {
  const example = `curl -H "Authorization: Bearer $TOKEN" ${publicUrl("/api/v1/accounts")}`;
  return section(
    t("account.token.usage"),
    null,
    h("code", { class: "account-secret" }, example),
    h("p", null, h("a", { href: "/api/v1/openapi.json" }, t("account.token.reference"))),
  );
}

/** @param {Api.ApiToken} token @param {() => unknown} onChanged */
function tokenRow(token, onChanged) {
  const { id, name, role, created_at, unconfirmed } = token;
  /** @param {AbortSignal} signal */
  async function confirm(signal) {
    await put(`/tokens/${id}/confirmation`, undefined, { signal });
    toast(t("account.token.confirm.done", { name }));
    await onChanged();
  }
  async function revoke() {
    const revoked = await confirmDialog({
      title: t("account.token.revoke.title", { name }),
      text: t("account.token.revoke.text"),
      submit: t("account.token.revoke"),
      danger: true,
      onSubmit: (_, signal) => del(`/tokens/${id}`, { signal }),
      done: t("account.token.revoke.done", { name }),
    });
    if (revoked) await onChanged();
  }
  const flag = unconfirmed && badge("bad", t("account.token.unconfirmed"));
  return accountRow(
    name,
    h("p", { class: "row" }, h("b", null, name), roleBadge(role), limitBadges(token), flag),
    [t("account.token.made"), " ", time(created_at)],
    unconfirmed && button(t("account.token.confirm"), confirm, { class: "quiet small" }),
    button(t("account.token.revoke"), revoke, { class: "quiet small account-grave" }),
  );
}

/** @param {() => unknown} onMade */
async function makeToken(onMade) {
  /** @type {{name: string, token: string} | undefined} */
  let made;
  const role = await roleFields(["operator", "admin"], { role: "operator" });
  await formDialog(
    {
      title: t("account.token.new"),
      submit: t("account.make"),
      onSubmit: async ({ name }, signal) => {
        made = await post("/tokens", { name, ...role.read() }, { signal });
        onMade();
      },
    },
    field({
      name: "name",
      label: t("account.token.name"),
      hint: t("account.token.name.hint"),
      required: true,
      maxlength: LONGEST_NAME,
      autocomplete: "off",
    }),
    role,
  );
  if (!made) return;
  showSecret({
    title: made.name,
    text: t("account.token.once"),
    secret: made.token,
    copy: t("account.token.copy"),
  });
}
