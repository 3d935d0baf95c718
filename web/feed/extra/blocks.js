import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { del, get, put } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";
import { pagedView } from "../../ui/paged.js";
import { notice } from "../../ui/states.js";
import { avatar } from "../avatar.js";
import { layout } from "../layout.js";
import { nameOf } from "../person.js";

/** Those whom the reader has blocked. @param {Page} page */
export default function blocks(page) {
  /** @param {Api.Actor} listed @returns {HTMLElement} */
  function row(listed) {
    const person = { ...listed, username: listed.username || t("feed.private") };
    /** @param {AbortSignal} signal */
    const lift = (signal) => unblock(person, signal).then(() => list.show());
    const label = t("feed.unblock");
    return h(
      "li",
      { class: "feed-person" },
      avatar(person.id, person.username),
      nameOf(person),
      button(label, lift, { class: "small", "aria-label": `${label} ${person.username}` }),
    );
  }

  const list = pagedView(
    {
      perPage: 30,
      read: (query, signal) => get("/blocks", { query, signal }),
      /** @param {{users: Api.Actor[], total: number}} answer */
      draw: ({ users }) =>
        users.length
          ? h("ul", { class: "feed-posts" }, users.map(row))
          : notice({ title: t("feed.blocks.empty"), text: t("feed.blocks.advice") }),
    },
    page.signal,
  );
  page.setTitle(t("feed.blocks"));
  layout(page, h("h1", null, t("feed.blocks")), list);
  return list.ready;
}

/** @typedef {{id: number, username: string}} Person */

/** Resolves with whether they were blocked. @param {Person} person */
export const askToBlock = ({ id, username: name }) =>
  confirmDialog({
    title: t("feed.block.title", { name }),
    text: t("feed.block.text"),
    submit: t("feed.block"),
    danger: true,
    onSubmit: (_, signal) => put(`/users/${id}/block`, undefined, { signal }),
    done: t("feed.block.done", { name }),
  });

/** @param {Person} person @param {AbortSignal} signal */
export async function unblock({ id, username: name }, signal) {
  await del(`/users/${id}/block`, { signal });
  toast(t("feed.unblock.done", { name }));
}
