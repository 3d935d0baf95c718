/** Proof of work, the captcha that asks nothing of a person. */
import { isUnanswered } from "./errors.js";
import { ApiError } from "./http.js";
import { findNumber } from "./sha256.js";

// An answer must outlive the request that carries it, retries included.
const EXPIRY_MARGIN_MS = 15_000;
// Few enough that a slow phone still draws and scrolls between two steps.
const HASHES_PER_STEP = 5_000;

/**
 * @typedef {NonNullable<import("./schema.js").Challenge["challenge"]>} Puzzle
 * @typedef {{answer: string, freshUntil: number}} Proof
 * @typedef {(answer?: string) => Promise<any>} Send Makes the request that needs the answer.
 * @typedef {(send: Send) => Promise<any>} WithProof
 * @typedef {(puzzle: Puzzle, signal: AbortSignal) => Promise<number | null>} Solve
 * @typedef {{signal: AbortSignal, now: () => number, solve?: Solve}} Options `now` is the server's time.
 */

/** A page cannot start a worker from another site's script. @type {Solve} */
async function solveInSteps(puzzle, signal) {
  for (let first = 0; first <= puzzle.maxNumber; first += HASHES_PER_STEP) {
    signal.throwIfAborted();
    const found = findNumber({ ...puzzle, maxNumber: first + HASHES_PER_STEP - 1 }, first);
    if (found !== null) return found;
    await new Promise((resolve) => setTimeout(resolve));
  }
  return null;
}

/** Resolves with a puzzle's answer. @param {Puzzle} puzzle @param {AbortSignal} signal */
export async function prove(puzzle, signal, solve = solveInSteps) {
  const { algorithm, challenge, salt, signature } = puzzle;
  const number = await solve(puzzle, signal);
  return btoa(JSON.stringify({ algorithm, challenge, number, salt, signature }));
}

/** Keeps an answer ready, so that a press need not wait.
 * @param {() => Promise<any>} fetchPuzzle @param {Options} options @returns {WithProof} */
export function provingAhead(fetchPuzzle, options) {
  const nextProof = proveAhead(fetchPuzzle, options);
  /** A refusal does not spend a proof, so the loser of a race need not wait for another.
   * @type {Proof | undefined} */
  let unspent;

  /** @param {Send} send */
  async function attempt(send) {
    const kept = unspent;
    unspent = undefined;
    const proof = kept && kept.freshUntil > options.now() ? kept : await nextProof();
    return send(proof.answer).catch((error) => {
      if (error instanceof ApiError && !isUnanswered(error) && !isWrong(error)) unspent = proof;
      throw error;
    });
  }
  // A repeated press carries its first proof, which may have expired since.
  return (send) =>
    attempt(send).catch((error) => (isWrong(error) ? attempt(send) : Promise.reject(error)));
}

/** @param {unknown} error */
const isWrong = (error) => Object(error).code === "captcha_required";

/** @param {() => Promise<any>} fetchPuzzle @param {Options} options */
function proveAhead(fetchPuzzle, { signal, now, solve }) {
  /** @type {Promise<Proof | undefined>} */
  let ahead;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let renewal;

  /** @returns {Promise<Proof>} */
  async function proveNext() {
    const { challenge, expires_at } = await fetchPuzzle();
    const answer = await prove(challenge, signal, solve);
    return { answer, freshUntil: Date.parse(expires_at) - EXPIRY_MARGIN_MS };
  }

  function prepare() {
    clearTimeout(renewal);
    // A failure here is met again, and shown, when the answer is needed.
    const mine = proveNext().catch(() => undefined);
    ahead = mine;
    mine.then((proof) => {
      if (!proof || ahead !== mine || signal.aborted) return;
      renewal = setTimeout(prepare, Math.max(proof.freshUntil - now(), EXPIRY_MARGIN_MS));
    });
  }

  signal.addEventListener("abort", () => clearTimeout(renewal));
  prepare();
  return async () => {
    const taken = ahead;
    prepare();
    const proof = await taken;
    return proof && proof.freshUntil > now() ? proof : proveNext();
  };
}
