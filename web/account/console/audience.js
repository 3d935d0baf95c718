/** Who is connected now, on all nodes, and what they are watching. */

import { section } from "../../console/parts.js";
import { watch } from "../../core/connection.js";
import { h, setText } from "../../core/dom.js";
import { COLLECTIONS } from "../../core/events.js";
import { errorText, t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { get } from "../../sdk/api.js";
import { keyedList } from "../../ui/list.js";
import { muted, stat } from "../../ui/parts.js";

/** @param {AbortSignal} signal */
export function audience(signal) {
  const totals = {
    nodes: stat("account.live.nodes"),
    connections: stat("account.live.connections"),
    viewers: stat("account.live.viewers"),
  };
  const list = h("ul", { class: "account-list", hidden: true });
  const remark = muted(t("ui.loading"));
  const showTopics = keyedList(list, {
    key: (/** @type {[string, number]} */ [topic]) => topic,
    create: ([topic]) => h("li", null, topicLink(topic, signal), h("span", { class: "numeric" })),
    update: (row, [, count]) =>
      setText(row.lastElementChild ?? row, t("account.live.watching", { count })),
  });
  // A topic stays listed once it has been seen, so that no link moves under a finger.
  /** @type {Map<string, number>} */
  const seen = new Map();

  /** @param {Api.ViewerCount} headcount */
  function draw({ nodes, connections, topics }) {
    for (const topic of [...seen.keys(), ...Object.keys(topics)]) {
      seen.set(topic, topics[topic] ?? 0);
    }
    const viewers = Object.values(topics).reduce((sum, count) => sum + count, 0);
    totals.nodes.show(nodes);
    totals.connections.show(connections);
    totals.viewers.show(viewers);
    showTopics(seen);
    list.hidden = !seen.size;
    setText(remark, seen.size ? "" : t("account.live.none"));
  }
  watch(
    "viewers",
    ({ snapshot, error }) => (error ? setText(remark, errorText(error)) : draw(snapshot)),
    signal,
  );

  const stats = Object.values(totals).map(({ number, label }) =>
    h("li", { class: "card stat" }, number, label),
  );
  return section(
    t("account.live"),
    null,
    h("ul", { class: "grid console-trio" }, stats),
    list,
    remark,
  );
}

/** @param {string} topic Such as "contest:3" or "public". @param {AbortSignal} signal */
function topicLink(topic, signal) {
  const [kind, id] = topic.split(":");
  const collection = Object(COLLECTIONS)[kind];
  if (!collection) return h("a", { href: "/feed" }, t("nav.feed"));
  const path = `/${collection}/${id}`;
  const link = h("a", { href: `/console${path}` }, `${t(`kind.${kind}`)} ${id}`);
  resource((signal) => get(path, { signal }), {
    signal,
    onData: ({ title }) => setText(link, title),
  });
  return link;
}
