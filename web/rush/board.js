/** A rush as the crowd knows it, kept current by its topic. */

import { clockError, now } from "../core/clock.js";
import { watch } from "../core/connection.js";
import { notifier } from "../core/notifier.js";
import { readEvent } from "../core/published.js";
import { resource } from "../core/resource.js";
import { setEventColor } from "../core/site.js";
import { get } from "../sdk/api.js";
import { toastError } from "../ui/notify.js";

/**
 * @typedef {Api.Plate["state"]} PlateState
 * @typedef {Awaited<ReturnType<typeof followBoard>>} Board
 */

/** @type {PlateState[]} */
export const PLATE_STATES = ["free", "held", "sold"];

/** @param {Api.PlateCounts} counts */
export const totalOf = ({ free, held, sold }) => free + held + sold;

/** @param {string} id @param {AbortSignal} signal */
export async function followBoard(id, signal) {
  const path = `/rushes/${id}`;
  /** @type {Api.Rush} */
  const rush = await readEvent(path, signal);
  const [changes, stockChanges] = [notifier(signal), notifier(signal)];
  /** The first letter of each plate's state, from id 1. @type {string[] | undefined} */
  let letters;
  /** How many tickets want a plate, where that is newer than its list. @type {Record<number, number>} */
  let wanted = {};
  /** Made when first needed. @type {Resource | undefined} */
  let nextRelease;

  /** @param {Api.RushBoard} snapshot */
  function restart({ state, counts, plates, settings, lottery }) {
    const isEdited = JSON.stringify({ ...rush, ...settings }) !== JSON.stringify(rush);
    // The first snapshot of a whole crowd sends nobody back for what they have just read.
    const isNews =
      letters || state !== rush.state || plates.replace(/w/g, "").length !== totalOf(rush.counts);
    letters = [...plates];
    setEventColor(path, Object(settings).color);
    wanted = {};
    Object.assign(rush, settings, { state, counts, lottery });
    if (!isNews && !isEdited && lottery?.phase !== "tickets") return;
    stockChanges.tell();
    if (nextRelease) nextRelease.refresh();
    else nextRelease = resource((signal) => get(path, { signal }), { signal, onData });
  }

  /** The rest is in the snapshot. @param {Api.Rush} latest */
  function onData({ next_release_at }) {
    rush.next_release_at = next_release_at;
    changes.tell();
  }

  /** @param {any} event */
  function advance(event) {
    if (event.type === "state.changed") rush.state = event.state;
    if (event.type === "lottery.changed") {
      rush.lottery = { ...rush.lottery, ...event.lottery };
      Object.assign(wanted, event.wanted);
    }
    if (event.type !== "plates.changed" || !letters) return;
    rush.counts = event.counts;
    for (const state of PLATE_STATES) {
      for (const plate of event[state]) letters[plate - 1] = state[0];
    }
  }

  watch(
    `rush:${id}`,
    ({ snapshot, events = [], error }) => {
      if (error) toastError(error);
      if (snapshot) restart(snapshot);
      events.forEach(advance);
      changes.tell();
    },
    signal,
  );

  return {
    path,
    rush,
    /** @param {Api.Plate} plate */
    stateOf: (plate) =>
      PLATE_STATES.find((state) => state[0] === letters?.[plate.id - 1]) ?? plate.state,
    /** @param {Api.Plate} plate */
    isOnOffer: (plate) => letters?.[plate.id - 1] !== "w",
    /** @param {{id: number, wanted?: number}} plate */
    wantedOf: (plate) => wanted[plate.id] ?? plate.wanted ?? 0,
    /** Runs now and after any change. */
    onChange: changes.follow,
    /** Runs when the plates themselves may have changed. */
    onStock: stockChanges.on,
    /** The push reaches a crowd over some moments. The clock opens for everyone at once. */
    openByClock() {
      setTimeout(() => {
        if (rush.state !== "scheduled" || now() < Date.parse(rush.opens_at ?? "")) return;
        rush.state = "open";
        changes.tell();
      }, clockError());
    },
  };
}
