/** This browser as a voter: who it is, what it has left, and the casting of a ballot. */
import { newKey, post } from "../core/api.js";
import { now } from "../core/clock.js";
import { logFault } from "../core/errors.js";
import { ensureIdentity, participant, session } from "../core/session.js";
import { captcha } from "../ui/captcha.js";
import { toastError } from "../ui/notify.js";
import { saveCode, savedCode, takeLinkedCode } from "./ballot-code.js";

/** @typedef {{left: number, chosen: {candidate_id: number, votes: number}[], renews_at: string | null}} Allowance */

// A daily allowance is read again over this long after midnight, not by every phone at once.
const RENEWAL_SPREAD_MS = 5_000;

export class Voter {
  /** Unknown until the server has said. @type {Allowance | undefined} */
  allowance;
  code = "";
  /** Whether the code that came in a link was refused. */
  badLink = false;
  #live;
  #as = "";
  #changes = new EventTarget();
  #latestRead = 0;
  #renewal = 0;
  /** @type {{kind: string, stop: AbortController, answer: () => Promise<string | undefined>} | undefined} */
  #captcha;
  /** Ballots that got no answer. Sent again as they were, they count once.
   * @type {Map<number, {key: string, body: object}>} */
  #unanswered = new Map();

  /** @param {import("./live-contest.js").LiveContest} live */
  constructor(live) {
    this.#live = live;
  }

  /** Becomes someone, starts the contest's updates, and reads the allowance. */
  async join() {
    const live = this.#live;
    const { signal, contest } = live;
    // A final may honour the codes of the contest that it came from.
    this.code = savedCode(contest.id) ?? savedCode(contest.final_of ?? 0) ?? "";
    // A linked code is kept at once, unless it would replace one before the server has seen it.
    const linked = this.code ? null : takeLinkedCode();
    const replacement = takeLinkedCode();
    if (linked) this.#keep(linked);
    // A new identity reopens the connection, so it comes first. A vote tries again if this fails.
    if (contest.voters !== "accounts" && contest.state !== "closed") {
      await ensureIdentity().catch(logFault);
    }
    if (contest.voters === "guests") {
      this.#as = await participant(live.path, ({ chosen }) => Math.sign(chosen.length), signal);
    }
    if (signal.aborted) return;
    live.follow();
    live.onChange(() => this.#changed());
    live.onEdit(() => this.#read());
    document.addEventListener("visibilitychange", () => document.hidden || this.#read(), {
      signal,
    });
    addEventListener("hashchange", () => this.#scanned(), { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#renewal);
      this.#captcha?.stop.abort();
    });
    await this.#read(Boolean(linked));
    if (replacement) await this.useCode(replacement).catch(toastError);
  }

  /** Calls now, and when the voter or the contest changes. @param {() => void} listener */
  onChange(listener) {
    this.#changes.addEventListener("change", listener, { signal: this.#live.signal });
    listener();
  }

  /** What must be had before voting. */
  get lacks() {
    const { voters } = this.#live.contest;
    if (voters === "accounts" && !session.user) return "account";
    return voters === "codes" && !this.code ? "code" : undefined;
  }

  get left() {
    return this.allowance?.left ?? this.#live.contest.votes_per_voter;
  }

  /** @param {number} id */
  votesFor(id) {
    return this.allowance?.chosen.find(({ candidate_id }) => candidate_id === id)?.votes ?? 0;
  }

  /** @param {number} id */
  mayVoteFor(id) {
    const { state, votes_per_candidate } = this.#live.contest;
    return state === "open" && this.left > 0 && this.votesFor(id) < votes_per_candidate;
  }

  /** Keeps a code if the server knows it, and throws its refusal if not. @param {string} code */
  async useCode(code) {
    await ensureIdentity();
    const allowance = await post(`${this.#live.path}/me`, { code });
    this.#unanswered.clear();
    this.badLink = false;
    this.#keep(code);
    this.#take(allowance);
  }

  /** @param {number} id */
  async vote(id) {
    await ensureIdentity();
    const ballot = this.#unanswered.get(id) ?? {
      key: newKey(),
      body: {
        candidate_id: id,
        captcha: await this.#prepareCaptcha().answer(),
        code: this.#sentCode(),
      },
    };
    this.#unanswered.delete(id);
    const votes = this.votesFor(id) + 1;
    try {
      // No signal: a vote goes through even if the voter moves on at once.
      const { left } = await post(this.#live.path + this.#own("/votes"), ballot.body, {
        key: ballot.key,
      });
      const others = this.allowance?.chosen.filter(({ candidate_id }) => candidate_id !== id) ?? [];
      const chosen = [...others, { candidate_id: id, votes }];
      this.#take({ left, chosen, renews_at: this.allowance?.renews_at ?? null });
    } catch (error) {
      const { status } = Object(error);
      if (status === 0 || status >= 500) this.#unanswered.set(id, ballot);
      throw error;
    } finally {
      this.#read();
    }
  }

  /** @param {string} code */
  #keep(code) {
    this.code = code;
    saveCode(this.#live.contest.id, code);
  }

  /** The contest may come to need an account while the page is open. @param {string} route */
  #own(route) {
    return this.#live.contest.voters === "guests" ? route + this.#as : route;
  }

  #sentCode() {
    return this.#live.contest.voters === "codes" ? this.code : undefined;
  }

  #scanned() {
    const code = takeLinkedCode();
    if (code) this.useCode(code).catch(toastError);
  }

  /** A failure is not shown: the server judges each vote anyway. @param {boolean} [linked] */
  async #read(linked = false) {
    if (this.lacks || !(session.user || session.guest)) return;
    const { path, signal } = this.#live;
    const turn = ++this.#latestRead;
    const code = this.#sentCode();
    try {
      const allowance = await (code
        ? post(`${path}/me`, { code }, { signal })
        : this.#live.get(this.#own("/me")));
      if (turn === this.#latestRead) this.#take(allowance);
    } catch (error) {
      if (Object(error).code !== "invalid_code" || code !== this.code) return;
      this.badLink = linked;
      this.#keep("");
      this.#take(undefined);
    }
  }

  /** @param {Allowance | undefined} allowance */
  #take(allowance) {
    this.#latestRead++;
    this.allowance = allowance;
    clearTimeout(this.#renewal);
    if (this.#live.signal.aborted) return;
    if (allowance?.renews_at) {
      const wait = Math.max(Date.parse(allowance.renews_at) - now(), 1000);
      this.#renewal = setTimeout(() => this.#read(), wait + Math.random() * RENEWAL_SPREAD_MS);
    }
    this.#changed();
  }

  #changed() {
    const soon = ["scheduled", "open", "paused"].includes(this.#live.contest.state);
    if (soon && this.allowance?.left) this.#prepareCaptcha();
    else if (!soon || this.allowance) {
      this.#captcha?.stop.abort();
      this.#captcha = undefined;
    }
    this.#changes.dispatchEvent(new Event("change"));
  }

  #prepareCaptcha() {
    const { path, contest } = this.#live;
    if (this.#captcha?.kind !== contest.captcha) {
      this.#captcha?.stop.abort();
      const stop = new AbortController();
      this.#captcha = {
        kind: contest.captcha,
        stop,
        answer: captcha(path, contest.captcha, stop.signal),
      };
    }
    return this.#captcha;
  }
}
