/** The visitor's own part in a rush: where they stand, and what they can do. */

import { watch } from "../core/connection.js";
import { notifier } from "../core/notifier.js";
import { resource } from "../core/resource.js";
import { ensureIdentity } from "../core/session.js";
import { del, get, post } from "../sdk/api.js";
import { isUnanswered } from "../sdk/errors.js";
import { captchaSender } from "../ui/captcha.js";
import { lacksLogin, needsLogin } from "../ui/login-prompt.js";
import { mayBeRecognised, needsCode, signOut } from "../ui/sign-in.js";

/**
 * @typedef {Api.Standing & {waitEnded?: boolean}} Status `waitEnded`
 *   says that a wait that this page saw came to nothing.
 *
 * @typedef {Awaited<ReturnType<typeof followClaimant>>} Claimant
 */

// How long the page waits to learn of a hold, rather than show one card and then another.
const FIRST_FRAME_MS = 1_500;
const NOBODY = {
  hold: null,
  ended: null,
  position: null,
  eligible: false,
  name: undefined,
  elsewhere: false,
  deposits: undefined,
  ticket: null,
  place: null,
  lottery: undefined,
};

/** @param {import("./board.js").Board} board @param {AbortSignal} signal */
export async function followClaimant({ path, rush, onChange }, signal) {
  if (!needsLogin(rush.entry)) await ensureIdentity();
  /** @param {string} part */
  const at = (part) => `${path}/${part}`;
  const isSomeone = !lacksLogin(rush.entry, rush.email_domains);
  // A request signs such a visitor in, and the topic then says so.
  const recognition =
    mayBeRecognised(rush.entry) &&
    resource((signal) => get(at("me"), { signal }), { signal, onData() {} });
  if (recognition) await recognition.ready;
  /** Until the first frame, the likeliest answer. @type {Status} */
  const status = { ...NOBODY, eligible: isSomeone && !needsCode(rush.entry) };
  const changes = notifier(signal);
  const sender = captchaSender(path, () => rush.captcha, signal);
  /** Made when first needed. @type {Resource | undefined} */
  let money;
  let frames = 0;
  let leaving = false;
  /** The last change of the ticket. @type {Promise<unknown>} */
  let saving = Promise.resolve();
  /** What the visitor was last seen to have, and how often that has changed. */
  let [had, attempts] = ["", 0];
  /** How often a ticket was seen to be withdrawn. */
  let withdrawals = 0;

  /** @param {Partial<Status>[]} updates */
  function change(...updates) {
    const before = { ...status };
    Object.assign(status, ...updates);
    const { hold, ended, position, eligible, name } = status;
    // Roster people may share a phone, and one's wait is not the next one's.
    const isSamePerson = eligible && before.eligible && name === before.name;
    if (hold || position || !isSamePerson) status.waitEnded = false;
    else if (before.position && !leaving) status.waitEnded = true;
    if (before.ticket && status.lottery?.status === "withdrawn") withdrawals++;
    const has = [(hold ?? ended)?.hold_id, Boolean(position), eligible, name].join();
    if (has !== had) [had, attempts] = [has, attempts + 1];
    changes.tell();
  }

  /**
   * Shows a write's outcome at once, unless a frame has overtaken it and so knows better.
   * @param {Promise<any>} request
   * @param {(answer: any) => Partial<Status>} outcome
   */
  async function act(request, outcome) {
    const [seen, before] = [frames, had];
    try {
      const answer = await request;
      if (frames === seen) change(outcome(answer));
    } catch (error) {
      // If only the answer was lost, the page already shows the outcome.
      if (!isUnanswered(error) || had === before) throw error;
    }
  }

  /** Changes the ticket after the changes before it. @param {() => Promise<void>} write */
  function inTurn(write) {
    saving = saving.then(write, write);
    return saving;
  }

  /** @param {Api.Hold | {position: number}} answer */
  const taken = (answer) =>
    "hold_id" in answer ? { hold: answer, ended: null, position: null } : answer;

  /** @param {Frame} frame */
  function receive({ snapshot, events, error }) {
    frames++;
    if (error) change(NOBODY);
    else change(...(snapshot ? [NOBODY, snapshot] : (events ?? [])));
    if (recognition && snapshot && !status.eligible) recognition.refresh();
    if (snapshot) money?.accept(snapshot);
    if (events?.some(({ type }) => type === "deposits.changed")) readDeposits();
  }

  function readDeposits() {
    /** @param {Status} latest */
    const onData = ({ deposits }) => change({ deposits });
    if (money) money.reload();
    else money = resource((signal) => get(at("me"), { signal }), { signal, onData });
  }

  if (isSomeone) watch(`rush:${rush.id}/me`, receive, signal);
  onChange(() => isSomeone && rush.state !== "closed" && sender.prepare());

  return {
    status,
    ready: new Promise((resolve) => {
      changes.on(() => resolve(undefined));
      setTimeout(resolve, isSomeone ? FIRST_FRAME_MS : 0);
    }),
    /** Runs now and after any change. */
    onChange: changes.follow,
    /** Options for an action that claims. Once a lost answer's outcome has shown, a press is new. */
    attempt: { about: () => attempts },
    /** @param {string} plate @param {AbortSignal} signal */
    claim: (plate, signal) => act(sender.post(at("claims"), { plate }, { signal }), taken),
    /** @param {AbortSignal} signal */
    draw: (signal) => act(sender.post(at("draws"), {}, { signal }), taken),
    /** @param {AbortSignal} signal */
    async leave(signal) {
      leaving = true;
      await act(del(at("draws"), { signal }), () => ({ position: null })).finally(() => {
        leaving = false;
      });
    },
    /**
     * Takes a ticket, or changes its choices. Each change starts from the one before it.
     * @param {(choices: string[]) => string[]} edit @param {AbortSignal} signal @param {boolean} [only]
     */
    changeTicket: (edit, signal, only) =>
      inTurn(async () => {
        const choices = edit(status.lottery?.choices.map(({ plate }) => plate) ?? []);
        const only_choices = choices.length > 0 && (only ?? status.lottery?.only_choices);
        const [send, seen] = [status.ticket ? post : sender.post, withdrawals];
        const lottery = await send(at("tickets"), { choices, only_choices }, { signal });
        // If this change came after the withdrawal, its own frame follows.
        if (withdrawals !== seen) throw new DOMException("The ticket was withdrawn.", "AbortError");
        if (!status.place) change({ ticket: lottery.ticket, lottery });
      }),
    /** It waits for the changes before it, whose answers would bring the ticket back.
     * @param {AbortSignal} signal */
    withdrawTicket: (signal) =>
      inTurn(() =>
        act(del(at("tickets"), { signal }), () => ({
          ticket: null,
          lottery: status.lottery && { ...status.lottery, status: "withdrawn", choices: [] },
        })),
      ),
    /** @param {Api.Hold} hold @param {AbortSignal} signal */
    release: (hold, signal) =>
      act(del(at(`holds/${hold.hold_id}`), { signal }), () => ({
        hold: null,
        ended: { ...hold, state: "released" },
      })),
    /** @param {Api.Hold} hold @param {AbortSignal} signal */
    confirm: (hold, signal) =>
      act(post(at(`holds/${hold.hold_id}/confirm`), undefined, { signal }), taken),
    /** @param {Values} pass @param {AbortSignal} signal */
    enter: (pass, signal) => act(post(at("entries"), pass, { signal }), (entered) => entered),
    /** @param {AbortSignal} signal */
    exit: (signal) => act(signOut(path, rush.entry, signal), () => NOBODY),
  };
}
