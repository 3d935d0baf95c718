/** The visitor's own part in a rush: where they stand, and what they can do. */
import { del, post } from "../core/api.js";
import { watch } from "../core/connection.js";
import { ensureIdentity, participant, session } from "../core/session.js";
import { captcha } from "../ui/captcha.js";

/**
 * @typedef {"review" | "held" | "sold" | "expired" | "released" | "rejected" | "cancelled"} HoldState
 *
 * @typedef {object} Hold
 * @property {number} hold_id
 * @property {string} plate
 * @property {number} plate_id
 * @property {"normal" | "premium"} [tier]
 * @property {HoldState} state
 * @property {string | null} expires_at
 * @property {string} [reason]
 *
 * @typedef {object} Standing
 * @property {Hold | null} hold
 * @property {Hold | null} ended
 * @property {number | null} position
 * @property {boolean} eligible
 * @property {string} [name]
 * @property {boolean} [waitEnded] A wait that this page saw came to nothing.
 *
 * @typedef {Awaited<ReturnType<typeof followClaimant>>} Claimant
 */

// How long the page waits to learn of a hold, rather than show one card and then another.
const FIRST_FRAME_MS = 1_500;
const NOBODY = { hold: null, ended: null, position: null, eligible: false, name: undefined };

/** @param {import("./board.js").Board} board @param {AbortSignal} signal */
export async function followClaimant({ path, rush, onChange }, signal) {
  if (rush.entry !== "accounts") await ensureIdentity();
  /** A hold that has ended counts too: it can still be paid late. @param {Standing} me */
  const stakeOf = ({ hold, position, eligible, ended }) =>
    hold || position || (rush.entry === "roster" && eligible) ? 2 : Number(Boolean(ended));
  const as = rush.entry === "accounts" ? "" : await participant(path, stakeOf, signal);
  /** @param {string} resource */
  const at = (resource) => `${path}/${resource}${as}`;
  const isSomeone = rush.entry !== "accounts" || Boolean(session.user);
  /** Until the first frame, the likeliest answer. @type {Standing} */
  const standing = { ...NOBODY, eligible: isSomeone && rush.entry !== "roster" };
  const changes = new EventTarget();
  const prove = prover(path, rush, signal);
  let frames = 0;
  let leaving = false;

  /** @param {Partial<Standing>[]} updates */
  function change(...updates) {
    const waited = standing.position && !leaving;
    Object.assign(standing, ...updates);
    if (standing.hold || standing.position) standing.waitEnded = false;
    else if (waited) standing.waitEnded = true;
    changes.dispatchEvent(new Event("change"));
  }

  /**
   * Shows a write's outcome at once, unless a frame has overtaken it and so knows better.
   * @param {Promise<any>} request
   * @param {(answer: any) => Partial<Standing>} outcome
   */
  async function act(request, outcome) {
    const seen = frames;
    const answer = await request;
    if (frames === seen) change(outcome(answer));
  }

  /** @param {Hold | {position: number}} answer */
  const taken = (answer) =>
    "hold_id" in answer ? { hold: answer, ended: null, position: null } : answer;

  /** @param {import("../core/connection.js").Frame} frame */
  function receive({ snapshot, events, error }) {
    frames++;
    if (error) change(NOBODY);
    else change(...(snapshot ? [NOBODY, snapshot] : (events ?? [])));
  }

  if (isSomeone) watch(`rush:${rush.id}/me${as}`, receive, signal);
  onChange(() => isSomeone && rush.state !== "closed" && prove.prepare());

  return {
    standing,
    ready: new Promise((resolve) => {
      changes.addEventListener("change", resolve, { once: true });
      setTimeout(resolve, isSomeone ? FIRST_FRAME_MS : 0);
    }),
    /** Runs now and after any change. @param {() => void} listener */
    onChange(listener, until = signal) {
      changes.addEventListener("change", listener, { signal: until });
      listener();
    },
    /** @param {string} plate */
    claim: (plate) => act(prove.send(at("claims"), { plate }), taken),
    draw: () => act(prove.send(at("draws"), {}), taken),
    async leave() {
      leaving = true;
      await act(del(at("draws")), () => ({ position: null })).finally(() => {
        leaving = false;
      });
    },
    /** @param {Hold} hold */
    release: (hold) =>
      act(del(at(`holds/${hold.hold_id}`)), () => ({
        hold: null,
        ended: { ...hold, state: "released" },
      })),
    /** @param {Hold} hold */
    confirm: (hold) => act(post(at(`holds/${hold.hold_id}/confirm`)), taken),
    /** @param {{person: string, code: string}} pass */
    enter: (pass) => act(post(at("entries"), pass), (entered) => entered),
    exit: () => act(del(at("entries/current")), () => NOBODY),
  };
}

/**
 * Sends claims and draws with their captcha. A loser's proof of work is unspent, so the next
 * try uses it again and need not wait for another.
 * @param {string} path @param {import("./board.js").Rush} rush @param {AbortSignal} signal
 */
function prover(path, rush, signal) {
  /** @type {Record<string, () => Promise<string | undefined>>} */
  const solvers = {};
  /** @type {string | undefined} */
  let unspent;

  function prepare() {
    solvers[rush.captcha] ??= captcha(path, rush.captcha, signal);
    return solvers[rush.captcha];
  }

  /** @param {string} route @param {object} body @returns {Promise<any>} */
  async function send(route, body) {
    const kept = unspent;
    unspent = undefined;
    const answer = kept ?? (await prepare()());
    try {
      return await post(route, { ...body, captcha: answer });
    } catch (error) {
      const { code } = Object(error);
      if (kept && code === "captcha_required") return send(route, body);
      if (rush.captcha === "pow" && code === "plate_taken") unspent = answer;
      throw error;
    }
  }
  return { prepare, send };
}
