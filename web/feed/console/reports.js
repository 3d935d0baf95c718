import { del, get } from "../../core/api.js";
import { watch } from "../../core/connection.js";
import { fill, h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { session } from "../../core/session.js";
import { time } from "../../core/time.js";
import { button } from "../../ui/action.js";
import { keyedList } from "../../ui/list.js";
import { announce, toast } from "../../ui/notify.js";
import { pager } from "../../ui/pager.js";
import { refresher } from "../../ui/refresher.js";
import { failure, loading, notice } from "../../ui/states.js";
import { postCard } from "../post.js";
import { askToDelete } from "../post-menu.js";
import { suspensionButton } from "../suspension.js";

/**
 * @typedef {{user_id: number, username: string, reason: string, note: string, created_at: string}} Report
 * @typedef {{post: import("../post.js").Post, reports: Report[], author_suspended: boolean}} Case
 */

const PER_PAGE = 20;

/** The moderators' queue. New cases join its end. @param {import("../../core/router.js").Page} page */
export default function reports({ root, signal, setTitle }) {
  let page = 1;
  const heading = h("h1", { tabindex: -1 }, t("console.reports"));
  const waiting = h("p", { class: "muted" });
  const list = h("ul", { class: "stack feed-queue" });
  const state = h("div", null, loading());
  const pages = pager((wanted) => {
    page = wanted;
    refresh();
  });
  const draw = keyedList(list, {
    key: (/** @type {Case} */ { post }) => post.id,
    create: ({ post }) => caseCard(post, refresh, heading),
    update: (card, item) => card.update(item),
  });

  /** @returns {Promise<void>} */
  async function read() {
    const { cases, total } = await get("/reports", { query: { page, per_page: PER_PAGE }, signal });
    if (!cases.length && page > 1) {
      page = Math.max(1, Math.ceil(total / PER_PAGE));
      return read();
    }
    const hadFocus = list.contains(document.activeElement);
    draw(cases);
    if (hadFocus && !list.contains(document.activeElement)) heading.focus({ preventScroll: true });
    pages.update({ page, total, perPage: PER_PAGE });
    const summary = total ? t("feed.queue.waiting", { count: total }) : "";
    if (summary !== waiting.textContent) announce(summary);
    setText(waiting, summary);
    fill(state, !total && notice({ title: t("feed.queue.empty"), text: t("feed.queue.advice") }));
  }
  const refresh = refresher(read, { onError: (error) => fill(state, failure(error, refresh)) });

  setTitle(t("console.reports"));
  fill(root, h("div", null, heading, waiting), h("div", null, list, state), pages);
  watch("reports", ({ error }) => (error ? fill(state, failure(error)) : refresh()), signal);
}

/** @param {Case["post"]} post @param {() => unknown} refresh @param {HTMLElement} heading */
function caseCard(post, refresh, heading) {
  const complaints = h("ul", { class: "stack" });
  const draw = keyedList(complaints, {
    key: (/** @type {Report} */ report) => report.user_id,
    create: complaint,
  });
  const suspended = h("span", { class: "badge bad" }, t("feed.suspended"));
  const suspension = suspensionButton({ id: post.user_id, username: post.username }, refresh);
  async function dismiss() {
    await del(`/posts/${post.id}/reports`);
    toast(t("feed.queue.dismissed"));
    close();
  }
  // The focus does not go to the next case, where a second press would decide it unseen.
  function close() {
    heading.focus({ preventScroll: true });
    refresh();
  }
  const remove = async () => (await askToDelete(post)) && close();
  // The buttons come before the reports, so that a new report does not move them.
  const element = h(
    "li",
    { class: "feed-posts" },
    postCard(post, { onDeleted: close, whole: true }),
    h(
      "div",
      { class: "row feed-verdicts" },
      button(t("feed.queue.dismiss"), dismiss, { class: "small" }),
      button(t("feed.queue.delete"), remove, { class: "small danger" }),
      post.user_id !== session.user?.id && suspension,
      suspended,
    ),
    h("div", { class: "feed-complaints" }, complaints),
  );

  /** @param {Case} item */
  function update({ reports, author_suspended }) {
    draw(reports);
    suspension.update(author_suspended);
    suspended.hidden = !author_suspended;
  }
  return Object.assign(element, { update });
}

/** @param {Report} report */
const complaint = ({ user_id, username, reason, note, created_at }) =>
  h(
    "li",
    null,
    h(
      "p",
      { class: "row small" },
      h("span", { class: "badge warn" }, t(`feed.reason.${reason}`)),
      h("a", { href: `/people/${user_id}`, dir: "auto" }, username),
      h("span", { class: "muted" }, time(created_at)),
    ),
    note && h("p", { class: "feed-text", dir: "auto" }, note),
  );
