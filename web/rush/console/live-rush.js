/** A rush and its totals as operators see them, kept up to date. */

import { watch } from "../../core/connection.js";
import { notifier } from "../../core/notifier.js";
import { resource } from "../../core/resource.js";
import { get } from "../../sdk/api.js";
import { toastError } from "../../ui/notify.js";

/**
 * @typedef {{waiting: number, review: number, refunds: number}} Totals
 * @typedef {import("../../console/event/kind.js").Live & {event: Api.Rush, totals: Totals}} LiveRush
 * @typedef {import("../../console/event/kind.js").EventConsole<LiveRush>} RushConsole
 */

/** @param {Page} page @returns {Promise<LiveRush>} */
export async function loadRush({ params, signal }) {
  const path = `/rushes/${params.id}`;
  /** @type {Api.Rush} */
  const rush = await get(path, { signal });
  const totals = { waiting: 0, review: 0, refunds: 0 };
  const [changes, edits] = [notifier(signal), notifier(signal)];

  const settings = resource((signal) => get(path, { signal }), {
    signal,
    isRead: true,
    onData(latest) {
      // The topic knows these better.
      Object.assign(rush, latest, {
        state: rush.state,
        counts: rush.counts,
        lottery: rush.lottery ?? latest.lottery,
      });
      edits.tell();
      changes.tell();
    },
  });

  watch(
    `rush:${rush.id}/console`,
    ({ snapshot, events = [], error }) => {
      if (error) return toastError(error);
      const news = snapshot ? [snapshot] : events;
      for (const { state, counts, waiting, review, refunds, lottery } of news) {
        if (state) rush.state = state;
        if (lottery) rush.lottery = { ...rush.lottery, ...lottery };
        if (!counts) continue;
        rush.counts = counts;
        Object.assign(totals, { waiting, review, refunds });
      }
      // Every edit brings a new snapshot.
      if (snapshot) settings.refresh();
      changes.tell();
    },
    signal,
  );

  return {
    event: rush,
    totals,
    path,
    signal,
    onChange: changes.follow,
    onEdit: edits.on,
    accept(latest) {
      rush.state = latest.state;
      settings.accept(latest);
    },
  };
}
