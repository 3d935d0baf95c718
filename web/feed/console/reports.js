import { loadExtra } from "../../core/areas.js";
import { watch } from "../../core/connection.js";
import { fill, h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { time } from "../../core/time.js";
import { del, get } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { keyedList } from "../../ui/list.js";
import { announce, toast } from "../../ui/notify.js";
import { pagedView } from "../../ui/paged.js";
import { badge } from "../../ui/parts.js";
import { notice } from "../../ui/states.js";
import { postCard } from "../post.js";

/** @typedef {Api.ReportQueue["cases"][number]} Case */

const PER_PAGE = 20;

/** The moderators' queue. New cases join its end. @param {Page} page */
export default async function reports({ root, signal, setTitle }) {
  const moderation = await loadExtra("feed/extra/moderation.js");
  const heading = h("h1", { tabindex: -1 }, t("console.reports"));
  const waiting = h("p", { class: "muted" });
  const list = h("ul", { class: "stack feed-queue" });
  const drawCases = keyedList(list, {
    key: (/** @type {Case} */ { post }) => post.id,
    create: ({ post }) => caseCard(post, () => queue.show(), heading, moderation),
    update: (card, item) => card.update(item),
  });

  /** @param {Api.ReportQueue} answer */
  function draw({ cases, total }) {
    drawCases(cases);
    const summary = total ? t("feed.queue.waiting", { count: total }) : "";
    if (summary !== waiting.textContent) announce(summary);
    setText(waiting, summary);
    return total ? list : notice({ title: t("feed.queue.empty"), text: t("feed.queue.advice") });
  }

  const queue = pagedView(
    { perPage: PER_PAGE, read: (query, signal) => get("/reports", { query, signal }), draw },
    signal,
  );
  setTitle(t("console.reports"));
  fill(root, h("div", null, heading, waiting), queue);
  for (const topic of ["reports", "accounts"]) watch(topic, queue.refresh, signal);
}

/** @param {Case["post"]} post @param {() => unknown} refresh @param {HTMLElement} heading
 * @param {typeof import("../extra/moderation.js")} moderation */
function caseCard(post, refresh, heading, { askToDelete, clearButton, suspensionButton }) {
  const complaints = h("ul", { class: "stack" });
  const draw = keyedList(complaints, {
    key: (/** @type {Api.PostReport} */ report) => report.user_id,
    create: complaint,
  });
  const suspended = badge("bad", t("feed.suspended"));
  const author = { id: post.user_id, username: post.username };
  const suspension = suspensionButton(author, refresh);
  /** @param {AbortSignal} signal */
  async function dismiss(signal) {
    await del(`/posts/${post.id}/reports`, { signal });
    toast(t("feed.queue.dismissed"));
    await close();
  }
  // The focus does not go to the next case, where a second press would decide it unseen.
  function close() {
    heading.focus({ preventScroll: true });
    return refresh();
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
      clearButton(author, close),
      suspension,
      suspended,
    ),
    h("div", { class: "feed-complaints" }, complaints),
  );

  /** @param {Case} item */
  function update({ reports, author_suspended, author_role }) {
    draw(reports);
    suspension.update(author_suspended, author_role);
    suspended.hidden = !author_suspended;
  }
  return Object.assign(element, { update });
}

/** @param {Api.PostReport} report */
const complaint = ({ user_id, username, reason, note, created_at }) =>
  h(
    "li",
    null,
    h(
      "p",
      { class: "row small" },
      badge("warn", t(`feed.reason.${reason}`)),
      h("a", { href: `/people/${user_id}`, dir: "auto" }, username),
      h("span", { class: "muted" }, time(created_at)),
    ),
    note && h("p", { class: "feed-text", dir: "auto" }, note),
  );
