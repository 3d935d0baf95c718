/** What can be done with a post. */

import { h } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { loginUrl } from "../../core/router.js";
import { member, publicUrl, session } from "../../core/session.js";
import { del, post as send } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { copyButton } from "../../ui/copy.js";
import { confirmDialog, formDialog, openDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { linkButton } from "../../ui/parts.js";
import { MOST_CHARACTERS } from "../../ui/post-text.js";
import { askToBlock } from "./blocks.js";

const REASONS = ["spam", "abuse", "illegal", "other"];

/**
 * A menu that closes at a choice.
 * @param {string} title
 * @param {({label: string, action?: () => unknown, look?: string} | false | null)[]} choices
 * @param {Child[]} first What comes before them, and leaves it open.
 */
export function openChoices(title, choices, ...first) {
  const buttons = [...choices, { label: t("ui.close"), look: "quiet" }].map((choice) => {
    if (!choice) return null;
    const choose = () => {
      dialog.close();
      return choice.action?.();
    };
    return button(choice.label, choose, { class: choice.look });
  });
  const dialog = openDialog(title, h("div", { class: "stack tight" }, ...first, buttons));
}

/** @param {Api.Post} post @param {() => void} onDeleted */
export function openMenu(post, onDeleted) {
  const { user_id: id, username } = post;
  const isMine = id === session.user?.id;
  const isTheirs = Boolean(member()) && !isMine;
  const remove = async () => (await askToDelete(post)) && onDeleted();
  const block = () => askToBlock({ id, username });
  openChoices(
    t("feed.by", { name: username }),
    [
      isTheirs && { label: t("feed.report"), action: () => askToReport(post) },
      isTheirs && { label: t("feed.block.name", { name: username }), action: block },
      (isMine || hasDuty("moderate")) && {
        label: t("feed.delete"),
        action: remove,
        look: "danger",
      },
    ],
    copyButton(publicUrl(`/posts/${post.id}`)),
    !member() && linkButton(loginUrl(), t("feed.report.login")),
  );
}

/** Resolves with whether the post was deleted. @param {Api.Post} post */
export function askToDelete({ id, user_id, username }) {
  const isMine = user_id === session.user?.id;
  return confirmDialog({
    title: t("feed.delete.title"),
    text: isMine ? t("feed.delete.mine") : t("feed.delete.theirs", { name: username }),
    submit: t("feed.delete"),
    danger: true,
    onSubmit: (_, signal) =>
      del(`/posts/${id}`, { signal }).catch((error) => {
        if (error.code !== "post_not_found") throw error;
      }),
    done: t("feed.deleted"),
  });
}

/** @param {Api.Post} post */
function askToReport({ id, username }) {
  const options = ["", ...REASONS].map(
    (reason) => /** @type {[string, string]} */ ([reason, t(`feed.reason.${reason || "none"}`)]),
  );
  return formDialog(
    {
      title: t("feed.report.title"),
      text: t("feed.report.text", { name: username }),
      submit: t("feed.report.send"),
      onSubmit: (report, signal) => send(`/posts/${id}/reports`, report, { signal }),
      done: t("feed.reported"),
    },
    field({ name: "reason", label: t("feed.report.reason"), options, required: true }),
    field({
      name: "note",
      label: t("feed.report.note"),
      hint: t("feed.report.hint", { count: MOST_CHARACTERS }),
      type: "textarea",
      rows: 3,
    }),
  );
}
