/** The captcha of a contest or a rush. */

import { now } from "../core/clock.js";
import { ApiError, get, post } from "../sdk/api.js";
import { provingAhead } from "../sdk/captcha.js";
import { withToken } from "./captcha-hosted.js";

/** @typedef {(send: import("../sdk/captcha.js").Send, action: AbortSignal) => Promise<any>} WithCaptcha */

/**
 * Returns a function that sends an action's request with an answer. Proof of work is solved ahead,
 * so that a press need not wait; the others are asked in a dialog, and cancelling that throws an
 * AbortError, which buttons and forms pass over in silence.
 * @param {string} base Such as "/contests/3".
 * @param {"pow" | "image" | "hosted" | "none"} kind
 * @param {AbortSignal} signal
 * @returns {WithCaptcha}
 */
export function captchaFor(base, kind, signal) {
  const fetchPuzzle = () => get(`${base}/captcha`, { signal });
  if (kind === "pow") return provingAhead(fetchPuzzle, { signal, now, solve });
  if (kind === "none") return (send) => send();
  if (kind === "hosted") return withToken(fetchPuzzle, signal);
  return async (send, action) =>
    (await import("./captcha-image.js")).ask(fetchPuzzle, send, action);
}

/**
 * Posts with an event's captcha, whose kind an operator may change.
 * @param {string} base
 * @param {() => Parameters<typeof captchaFor>[1]} kindNow
 * @param {AbortSignal} onPage
 */
export function captchaSender(base, kindNow, onPage) {
  /** @type {Record<string, WithCaptcha>} */
  const captchas = {};

  function prepare() {
    const kind = kindNow();
    captchas[kind] ??= captchaFor(base, kind, onPage);
    return captchas[kind];
  }

  return {
    prepare,
    /** @param {string} path @param {object} body @param {{signal: AbortSignal, slow?: boolean}} options */
    post: (path, body, options) =>
      prepare()((captcha) => post(path, { ...body, captcha }, options), options.signal),
  };
}

/** @param {object} puzzle @param {AbortSignal} signal @returns {Promise<number>} */
function solve(puzzle, signal) {
  const worker = new Worker(new URL("captcha-worker.js", import.meta.url), { type: "module" });
  const solving = new AbortController();
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { signal: solving.signal });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new ApiError({ code: "unexpected" }));
    worker.postMessage(puzzle);
  }).finally(() => {
    solving.abort();
    worker.terminate();
  });
}
