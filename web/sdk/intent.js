/** What one press of a button asks of the server. Its signal carries it to each request. */
import { isUnanswered } from "./errors.js";

/** @typedef {{key: string, body: BodyInit | undefined}} Write */

/** @type {WeakMap<AbortSignal, Intent>} */
const intents = new WeakMap();

/** @param {AbortSignal} [signal] */
export const intentOf = (signal) => signal && intents.get(signal);

export class Intent {
  #controller = new AbortController();
  signal = this.#controller.signal;
  /** Once it is set, no write is tried again. */
  cancelled = false;
  /** Whether a write has been carried out. */
  done = false;
  /** Whether a write may have been carried out, though no answer said so. */
  inDoubt = false;
  /** Whether the latest write was one of an earlier press, sent again as it was. */
  isResending = false;
  #underWay = 0;
  /** @type {Map<string, Write>} */
  #writes = new Map();
  /** @type {Map<string, Write>} */
  #earlier;

  /** @param {Intent} [earlier] The same intent, whose press ended in doubt. */
  constructor(earlier) {
    this.#earlier = new Map(earlier ? [...earlier.#earlier, ...earlier.#writes] : []);
    this.inDoubt = Boolean(earlier?.inDoubt);
    intents.set(this.signal, this);
  }

  /**
   * Returns the write to send: this one, or the one that it repeats, key and all.
   * @param {string} meaning The same for two writes that ask for the same.
   * @param {Write} write
   */
  remember(meaning, write) {
    const sent = this.#earlier.get(meaning) ?? write;
    this.isResending = this.#earlier.delete(meaning);
    this.#writes.set(meaning, sent);
    return sent;
  }

  /** Follows one attempt at a write. @template T @param {() => Promise<T>} attempt */
  async track(attempt) {
    const couldArrive = navigator.onLine;
    this.#underWay += Number(couldArrive);
    try {
      const answer = await attempt();
      this.done = true;
      this.inDoubt = false;
      return answer;
    } catch (error) {
      this.inDoubt = isUnanswered(error) && (this.inDoubt || couldArrive);
      throw error;
    } finally {
      this.#underWay -= Number(couldArrive);
    }
  }

  /** Stops all that has not been sent. Returns false if it is too late for that. */
  cancel() {
    this.cancelled = true;
    if (this.#underWay || this.done) return false;
    this.#controller.abort();
    return true;
  }

  /** Stops even what has been sent. Returns whether a write's outcome is then unknown. */
  abandon() {
    const isUnknown = this.inDoubt || this.#underWay > 0;
    [this.cancelled, this.inDoubt] = [true, false];
    this.#controller.abort();
    return isUnknown;
  }
}
