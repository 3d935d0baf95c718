/** A rush and its totals as operators see them, kept up to date. */

import { watch } from "../../core/connection.js";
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
  const changes = new EventTarget();
  /** @param {"change" | "edit"} type */
  const tell = (type) => changes.dispatchEvent(new Event(type));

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
      tell("edit");
      tell("change");
    },
  });

  watch(
    `rush:${rush.id}/console`,
    ({ snapshot, events = [], error }) => {
      if (error) return toastError(error);
      for (const { state, counts, waiting, review, refunds, lottery } of snapshot
        ? [snapshot]
        : events) {
        if (state) rush.state = state;
        if (lottery) rush.lottery = { ...rush.lottery, ...lottery };
        if (!counts) continue;
        rush.counts = counts;
        Object.assign(totals, { waiting, review, refunds });
      }
      // Every edit brings a new snapshot.
      if (snapshot) settings.refresh();
      tell("change");
    },
    signal,
  );

  return {
    event: rush,
    totals,
    path,
    signal,
    onChange(listener) {
      changes.addEventListener("change", listener, { signal });
      listener();
    },
    onEdit: (listener) => changes.addEventListener("edit", listener, { signal }),
    accept(latest) {
      rush.state = latest.state;
      settings.accept(latest);
    },
  };
}
