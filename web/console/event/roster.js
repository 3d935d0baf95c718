/** The people who may take part, with their access codes: importing, correcting and striking off. */

import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { session } from "../../core/session.js";
import { call, del, patch } from "../../sdk/api.js";
import { formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { badge, callout, panel, row } from "../../ui/parts.js";
import { importPanel } from "../import.js";
import { reasonField, rowButton } from "../parts.js";
import { table } from "../table.js";
import { clearButton, exampleLink, listHeading, listRows, unusedNote } from "./lists.js";
import { askToMailCodes, mailCodesButton } from "./mail-codes.js";
import { backToSteps } from "./steps.js";

/** @param {Page} page @param {import("./kind.js").EventConsole} live */
export default function roster(page, live) {
  const { kind } = live;
  const path = `${live.path}/roster`;
  const next = h("div", { class: "row optional" });
  const link = kind.personLink ?? ((_, person) => person);

  const list = listRows(live, {
    path,
    name: "people",
    empty: t("event.roster.none"),
    filters: [
      { name: "q", label: t("event.roster.search") },
      {
        name: "struck",
        label: t("event.roster.show"),
        options: [
          ["", t("event.roster.listed")],
          ["true", t("event.roster.struck")],
        ],
      },
    ],
    draw: (/** @type {Api.RosterPerson[]} */ people) =>
      table(
        t(`${kind.name}.tab.roster`),
        [
          { label: t("column.person"), cell: ({ person }) => link(live, person) },
          {
            label: t("column.name"),
            cell: ({ name, email }) => [name, email && h("small", { class: "event-email" }, email)],
          },
          { label: t("column.code"), cell: ({ code }) => h("code", null, code) },
          { label: t("console.state"), cell: stateOf },
          { label: t("event.actions"), cell: actions, wide: true },
        ],
        people,
      ),
  });

  /** @param {Api.RosterPerson} person */
  function actions(person) {
    const own = `${path}/${encodeURIComponent(person.person)}`;
    const who = person.name ? `${person.name} (${person.person})` : person.person;
    /** @param {keyof typeof CHANGES} name */
    const action = (name) => {
      const { send, fields = () => [], danger, final } = CHANGES[name];
      const ask = () =>
        formDialog(
          {
            title: t(`event.roster.${name}.ask`, { who }),
            text:
              name === "strike" ? t(`${kind.name}.roster.strike`) : t(`event.roster.${name}.text`),
            submit: t(`event.roster.${name}.do`),
            danger,
            onSubmit: (values, signal) => send(own, values, { signal }),
          },
          fields(person),
          final ? callout("warn", t("erasure.backups")) : reasonField(t("event.reason")),
        ).then((done) => done && list.reload());
      return rowButton(t(`event.roster.${name}`), who, ask, danger ? "danger" : "quiet");
    };
    const mail =
      session.logins.email &&
      Boolean(person.email) &&
      rowButton(t("mail.codes.one"), who, () => askToMailCodes(live, person.person));
    return row(
      person.struck
        ? action("reinstate")
        : [action("correct"), action("code"), mail, action("strike")],
      action("erase"),
    );
  }

  const upload = importPanel({
    path: `${path}/import`,
    hint: t("event.roster.columns"),
    onImported() {
      fill(next, backToSteps(live));
      return list.reload();
    },
  });
  page.root.append(
    panel(
      t("event.roster.add"),
      t("event.roster.advice"),
      unusedNote(live, "roster"),
      kind.listNote?.(live, "roster"),
      exampleLink("roster", t("event.roster.example")),
      upload,
      next,
    ),
    listHeading(
      live,
      "roster",
      mailCodesButton(live),
      clearButton(live, "roster", t("event.roster.clear"), list.reload),
    ),
    list,
  );
}

/**
 * @typedef {object} Change
 * @property {typeof patch} send
 * @property {(person: Api.RosterPerson) => HTMLElement[]} [fields]
 * @property {boolean} [danger]
 * @property {boolean} [final] It takes no reason, which could name the person.
 */

/** @type {Record<"correct" | "code" | "strike" | "erase" | "reinstate", Change>} */
const CHANGES = {
  correct: {
    send: patch,
    fields: ({ name, email }) => [
      field({ name: "name", label: t("column.name"), value: name, maxlength: 100 }),
      field({ name: "email", label: t("column.email"), value: email, inputmode: "email" }),
    ],
  },
  code: { send: (path, why, options) => patch(path, { ...Object(why), new_code: true }, options) },
  strike: { send: (path, why, options) => call("DELETE", path, why, options), danger: true },
  erase: {
    send: (path, _, options) => del(path, { ...options, query: { erase: true }, slow: true }),
    danger: true,
    final: true,
  },
  reinstate: {
    send: (path, why, options) => patch(path, { ...Object(why), reinstate: true }, options),
  },
};

/** @param {Api.RosterPerson} person */
function stateOf({ struck, used, entered }) {
  if (struck) return badge("bad", t("event.roster.struck"));
  if (used) return badge("good", t("event.roster.used"));
  return badge("", t(`event.roster.${entered ? "entered" : "absent"}`));
}
