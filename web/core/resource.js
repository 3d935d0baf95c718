/** Something read from the server, and kept current for as long as its view lasts. */
import { isTemporary, logFault } from "../sdk/errors.js";
import { onIdentity } from "./session.js";
import { retryLater } from "./timers.js";

// A second read gets past one that has stalled. More would pile up on a slow server.
const MOST_UNDER_WAY = 2;

/**
 * @typedef {object} Resource
 * @property {() => Promise<void>} reload The question has changed: drops all earlier answers, and
 *   reads now. It resolves when the answer, or a failure, has been passed on.
 * @property {() => void} refresh The answer may have changed: reads soon, once for a burst of calls.
 * @property {(data: any) => void} accept A write has answered with the data: passes it on, in place
 *   of the reads under way.
 * @property {Promise<void>} ready The first `reload`.
 */

/**
 * Starts to read at once. An answer that a later one has overtaken is dropped. A read that fails is
 * tried again by itself: soon if the failure is temporary, and otherwise when the identity changes.
 * @template Data
 * @param {(signal: AbortSignal) => Promise<Data>} read Only reads; `onData` changes the page.
 * @param {object} options
 * @param {AbortSignal} options.signal Ends it.
 * @param {(data: Data) => void} options.onData
 * @param {(error: unknown) => void} [options.onError]
 * @param {number} [options.restMs] The least time between two refreshes.
 * @param {boolean} [options.isRead] The page already has a first answer, so none is asked for yet.
 * @returns {Resource}
 */
export function resource(read, { signal, onData, onError = logFault, restMs = 500, isRead }) {
  let question = new AbortController();
  let latest = Promise.resolve();
  let [asked, answered, underWay, failures] = [0, 0, 0, 0];
  let [isWanted, isResting] = [false, false];

  async function ask() {
    const [turn, mine] = [++asked, question.signal];
    isWanted = false;
    underWay++;
    try {
      const data = await read(mine);
      if (mine.aborted || turn < answered) return;
      [answered, failures] = [turn, 0];
      onData(data);
    } catch (error) {
      if (mine.aborted || turn < answered) return;
      if (isTemporary(error)) retryLater(failures, () => turn === asked && refresh(), mine);
      failures++;
      onError(error);
    } finally {
      underWay--;
      askIfWanted();
    }
  }

  function askIfWanted() {
    if (!isWanted || isResting || underWay >= MOST_UNDER_WAY || signal.aborted) return;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      askIfWanted();
    }, restMs);
    ask();
  }

  function refresh() {
    isWanted = true;
    askIfWanted();
  }

  /** @returns {Promise<void>} */
  function reload() {
    if (signal.aborted) return Promise.resolve();
    question.abort();
    question = new AbortController();
    /** @type {Promise<void>} */
    const mine = ask().then(() => (latest === mine ? undefined : latest));
    latest = mine;
    return mine;
  }

  /** @param {Data} data */
  function accept(data) {
    if (signal.aborted) return;
    answered = ++asked;
    onData(data);
    // One of the dropped reads may have been newer.
    refresh();
  }

  signal.addEventListener("abort", () => question.abort());
  onIdentity(() => failures && refresh(), signal);
  return { reload, refresh, accept, ready: isRead ? latest : reload() };
}
