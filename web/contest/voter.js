/** This browser as a voter: who it is, what it has left, and the casting of a ballot. */

import { now } from "../core/clock.js";
import { takeFromFragment } from "../core/frame.js";
import { t } from "../core/i18n.js";
import { notifier } from "../core/notifier.js";
import { resource } from "../core/resource.js";
import { ensureIdentity, session } from "../core/session.js";
import { post } from "../sdk/api.js";
import { isUnanswered, logFault } from "../sdk/errors.js";
import { captchaFor } from "../ui/captcha.js";
import { lacksLogin, needsLogin, wayIn } from "../ui/login-prompt.js";
import { signOut } from "../ui/sign-in.js";
import { codeStore } from "./ballot-code.js";

/**
 * @typedef {Api.Allowance["chosen"][number]} Choice
 * @typedef {"counted" | "provisional" | "void"} Status
 */

// A daily allowance is read again over this long after midnight, not by every phone at once.
const RENEWAL_SPREAD_MS = 5_000;

export class Voter {
  /** Unknown until the server has said. @type {Api.Allowance | undefined} */
  allowance;
  code = "";
  /** Why a code that the voter expects to work was refused. */
  refusal = "";
  #live;
  #changes;
  /** @type {Awaited<ReturnType<typeof codeStore>> | undefined} */
  #codes;
  /** The code that last came in a link. */
  #scanned = "";
  /** @type {Resource | undefined} */
  #status;
  #renewal = 0;
  /** How many reads of the allowance are under way. */
  #reads = 0;
  /** @type {{kind: string, stop: AbortController, send: import("../ui/captcha.js").WithCaptcha} | undefined} */
  #captcha;

  /** @param {import("./live-contest.js").LiveContest} live */
  constructor(live) {
    this.#live = live;
    this.#changes = notifier(live.signal);
    /** Calls now, and when the voter or the contest changes. */
    this.onChange = this.#changes.follow;
  }

  /** Becomes someone, starts the contest's updates, and reads the allowance. */
  async join() {
    const live = this.#live;
    const { signal, contest } = live;
    this.#codes = await codeStore(live);
    if (signal.aborted) return;
    this.#takeScan();
    // A new identity reopens the connection, so it comes first. A vote tries again if this fails.
    if (!needsLogin(contest.voters) && contest.state !== "closed") {
      await ensureIdentity().catch(logFault);
    }
    if (signal.aborted) return;
    live.follow();
    const read = (/** @type {AbortSignal} */ signal) => {
      this.#reads++;
      return this.#read(signal).finally(() => this.#reads--);
    };
    const status = resource(read, {
      signal,
      onData: (allowance) => this.#take(allowance),
      onError: (error) => this.#refused(error),
    });
    this.#status = status;
    live.onChange(() => this.#changed());
    live.onEdit(status.refresh);
    // A phone's camera opens each slip in another tab.
    addEventListener("storage", () => this.#followCode(), { signal });
    addEventListener("hashchange", () => this.#takeScan(), { signal });
    document.addEventListener("visibilitychange", () => this.#woken(), { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#renewal);
      this.#captcha?.stop.abort();
    });
    await status.ready;
  }

  /** What must be had before voting. */
  get lacks() {
    const { voters, email_domains } = this.#live.contest;
    if (lacksLogin(voters, email_domains)) return "account";
    if (voters === "roster") return this.allowance ? undefined : "code";
    return voters === "codes" && !this.code ? "code" : undefined;
  }

  /** Who may vote. */
  get admission() {
    return this.#live.contest.voters;
  }

  /** How to get the login that is lacking. */
  get wayIn() {
    return wayIn(this.admission, this.#live.contest.email_domains);
  }

  get left() {
    return this.allowance?.left ?? this.#live.contest.allowance;
  }

  /** Whether a category has an allowance of its own, and it is spent. @param {number} id */
  isDoneIn(id) {
    return this.allowance?.categories?.find((category) => category.id === id)?.left === 0;
  }

  /** @param {number} id @returns {Choice} */
  choiceOf(id) {
    const choice = this.allowance?.chosen.find(({ candidate_id }) => candidate_id === id);
    return choice ?? { candidate_id: id, votes: 0, provisional: 0, void: 0, disqualified: false };
  }

  /** The votes spent on a candidate, whether they count or not. @param {number} id */
  votesFor(id) {
    const choice = this.choiceOf(id);
    return choice.votes + choice.provisional + choice.void;
  }

  /** The day that an allowance is for, if the contest has days. */
  get day() {
    const { period, time_zone: timeZone } = this.#live.contest;
    return period === "day" && new Date(now()).toLocaleDateString("en", { timeZone });
  }

  /** Becomes the person whose code the server knows, or throws its refusal.
   * @param {Values} shown @param {AbortSignal} signal */
  async signIn(shown, signal) {
    await ensureIdentity();
    if (this.admission !== "roster") return this.#useCode(shown.code, signal);
    this.#take(await post(`${this.#live.path}/entries`, shown, { signal, harmless: true }));
    this.#status?.reload(); // in place of any read from before
  }

  /** @param {AbortSignal} signal */
  async signOut(signal) {
    await signOut(this.#live.path, this.admission, signal);
    this.#take(undefined);
    this.#status?.reload();
  }

  /** A ballot code is kept here, so that it also serves in the finals.
   * @param {string} code @param {AbortSignal} signal */
  async #useCode(code, signal) {
    const allowance = await post(`${this.#live.path}/me`, { code }, { signal, harmless: true });
    this.refusal = "";
    this.#codes?.give(code);
    this.#followCode();
    this.#take(allowance);
  }

  /** Resolves with what has become of the ballot.
   * @param {Api.Candidate} candidate @param {AbortSignal} signal
   * @returns {Promise<Status>} */
  async vote({ id, category_id }, signal) {
    await ensureIdentity();
    const path = `${this.#live.path}/votes`;
    const known = this.allowance;
    const [code, before, spent] = [this.#sentCode(), this.choiceOf(id), this.votesFor(id)];
    try {
      const { left, provisional, receipt } = await this.#prepareCaptcha().send(
        (captcha) => post(path, { candidate_id: id, captcha, code }, { signal }),
        signal,
      );
      const status = provisional ? "provisional" : "counted";
      if (code !== this.#sentCode()) return status;
      const isCurrent =
        known && known === this.allowance && left === known.left - 1 && !this.#reads;
      const others = this.allowance?.chosen.filter(({ candidate_id }) => candidate_id !== id) ?? [];
      const tally = provisional ? "provisional" : "votes";
      const chosen = [...others, { ...before, [tally]: before[tally] + 1 }];
      const categories = this.allowance?.categories?.map((category) =>
        category.id === category_id
          ? { ...category, left: Math.max(category.left - 1, 0) }
          : category,
      );
      const { receipts = [], elsewhere = 0, renews_at = null, name } = this.allowance ?? {};
      this.#take({
        name,
        left,
        chosen,
        categories,
        renews_at,
        elsewhere,
        receipts: [
          { receipt, candidate_id: id, status },
          ...receipts.filter((kept) => kept.receipt !== receipt),
        ],
      });
      // Usually the answer says all, and a crowd need not ask again.
      const reading = (provisional || !isCurrent) && this.#status?.reload();
      if (!provisional) return "counted";
      await reading; // only the allowance tells that the address is blocked
    } catch (error) {
      const reading = this.#status?.reload();
      // The allowance tells which limit it was, or that only the answer was lost.
      if (Object(error).code === "already_voted" || isUnanswered(error)) await reading;
      const isCast = code === this.#sentCode() && this.votesFor(id) > spent;
      if (!(isUnanswered(error) && isCast)) throw error;
    }
    const after = this.choiceOf(id);
    if (after.void > before.void) return "void";
    return after.provisional > before.provisional ? "provisional" : "counted";
  }

  #sentCode() {
    return this.admission === "codes" ? this.code : undefined;
  }

  /** A scanned code is in force at once, so that no vote goes to the slip before it. */
  #takeScan() {
    const code = takeFromFragment("code");
    if (code && this.#codes) {
      this.#codes.give(code);
      this.#scanned = code;
      this.refusal = "";
    }
    this.#followCode();
  }

  /** Takes up the code that was last given, and forgets all about the one before. */
  #followCode() {
    const code = this.#codes?.current() ?? "";
    if (code === this.code) return;
    this.code = code;
    this.#take(undefined);
    this.#status?.reload();
  }

  #woken() {
    if (document.hidden) return;
    this.#followCode();
    this.#status?.refresh();
  }

  /** @param {AbortSignal} signal @returns {Promise<Api.Allowance | undefined>} */
  async #read(signal) {
    // Only the server knows whether this browser has signed in to a roster.
    if (this.lacks && this.admission !== "roster") return;
    const code = this.#sentCode();
    if (code || this.#live.contest.state !== "closed") await ensureIdentity();
    if (code) return post(`${this.#live.path}/me`, { code }, { signal });
    if (session.user || session.guest) return this.#live.get("/me", {}, signal);
  }

  /** No other failure is shown: the server judges each vote anyway. @param {unknown} error */
  #refused(error) {
    if (Object(error).code === "not_eligible") return this.#take(undefined);
    if (Object(error).code === "heat_only") this.refusal = t("contest.code.heatOnly");
    else if (Object(error).code !== "invalid_code") return logFault(error);
    else this.refusal = this.#scanned === this.code ? t("contest.code.bad") : "";
    if (this.#codes?.current() === this.code) this.#codes.refuse(this.code);
    this.#followCode();
  }

  /** @param {Api.Allowance | undefined} allowance */
  #take(allowance) {
    this.allowance = allowance;
    clearTimeout(this.#renewal);
    if (this.#live.signal.aborted) return;
    if (allowance?.renews_at) {
      const wait = Math.max(Date.parse(allowance.renews_at) - now(), 1000);
      this.#renewal = setTimeout(
        () => this.#status?.refresh(),
        wait + Math.random() * RENEWAL_SPREAD_MS,
      );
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
    this.#changes.tell();
  }

  #prepareCaptcha() {
    const { path, contest } = this.#live;
    if (this.#captcha?.kind !== contest.captcha) {
      this.#captcha?.stop.abort();
      const stop = new AbortController();
      this.#captcha = {
        kind: contest.captcha,
        stop,
        send: captchaFor(path, contest.captcha, stop.signal),
      };
    }
    return this.#captcha;
  }
}
