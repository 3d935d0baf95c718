/** Calls to the HTTP API. Paths are given without its prefix: `get("/contests/3")`. */
import { isTemporary } from "./errors.js";
import { intentOf } from "./intent.js";
import { sendTokens, takeTokens } from "./tokens.js";

export const API = "/api/v1";

const MOST_ATTEMPTS = 4;
const LONGEST_WAIT_MS = 5_000;
// A silent proxy never fails a request by itself. Uploads and `slow` calls may take as long as they
// need, since hanging up would cancel the server's work.
const ANSWER_TIMEOUT_MS = 20_000;
const DENIALS = ["unauthenticated", "forbidden", "account_required"];

/**
 * @typedef {import("./schema.js").Wording} Note
 * @typedef {Note & {row: number}} RowProblem
 * @typedef {import("./types.js").Query} Query
 *
 * @typedef {object} Options
 * @property {Query} [query]
 * @property {AbortSignal} [signal] An action's, for a write: it then gives the key, and can cancel.
 * @property {string} [key] For a write that must be known again after a reload.
 * @property {boolean} [slow] Has no time limit.
 * @property {boolean} [harmless] A POST that changes nothing yet, so a Cancel is never too late.
 * @property {boolean} [asFile] Resolves with a `File`.
 *
 * @typedef {Options & ({signal: AbortSignal} | {harmless: true})} WriteOptions
 */

/** The server's refusal, or with status 0 and code `network`, the lack of any answer. */
export class ApiError extends Error {
  /**
   * @param {{code: string, message?: string, field?: string, rows?: RowProblem[], values?: Note["values"]}} refusal
   * @param {number} [status]
   * @param {number} [retryAfter] Seconds.
   */
  constructor({ code, message, field, rows, values }, status = 0, retryAfter = 0) {
    super(message ?? code);
    this.code = code;
    this.field = field;
    this.rows = rows;
    this.values = values;
    this.status = status;
    this.retryAfter = retryAfter;
    /** Sends the same request with the same key. @type {(() => Promise<any>) | undefined} */
    this.again = undefined;
  }
}

/** A new idempotency key. Plain-http origins have no `crypto.randomUUID`. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * @param {string} site Its origin, or "" for the page's own.
 * @param {string} [bearer] With it the caller is its owner alone, whatever the browser keeps.
 */
export function createApi(site, bearer) {
  const denials = new EventTarget();
  /** @type {import("./tokens.js").Tokens | undefined} */
  let tokens;
  /** @type {Promise<Record<string, unknown>> | undefined} */
  let expected;

  /**
   * The address of an API path, for links and images. Empty values are left out of the query, and a
   * list repeats its parameter.
   * @param {string} path
   * @param {Query} [query]
   */
  function apiUrl(path, query = {}) {
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) {
      if (Array.isArray(value)) for (const item of value) search.append(name, item);
      else if (value != null && value !== "") search.set(name, String(value));
    }
    return site + API + path + `?${search}`.replace(/^\?$/, "");
  }

  /**
   * Every attempt at a write carries the same key, so it takes effect once.
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body] Sent as JSON, unless it is a file.
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async function call(method, path, body, options = {}) {
    const { query, signal, key, slow, harmless, asFile } = options;
    const url = apiUrl(path, query);
    if (method !== "GET") expected = undefined;
    const answers = expected && (await expected);
    const rest = url.slice((site + API).length);
    if (answers?.[rest]) {
      const answer = answers[rest];
      delete answers[rest];
      signal?.throwIfAborted();
      return answer;
    }
    const isUpload = body instanceof Blob;
    const intent = method === "GET" || harmless ? undefined : intentOf(signal);
    const fresh = { key: key ?? newKey(), body: isUpload ? body : JSON.stringify(body) };
    const write = intent?.remember(`${method} ${url} ${meaningOf(body)}`, fresh) ?? fresh;
    const headers = new Headers();
    if (method !== "GET") headers.set("Idempotency-Key", write.key);
    if (typeof write.body === "string") headers.set("Content-Type", "application/json");
    if (bearer) headers.set("Authorization", `Bearer ${bearer}`);
    // A page under the same domain is the browser's one guest, by its cookie.
    /** @type {RequestInit} */
    const request = { method, headers, body: write.body, credentials: bearer ? "omit" : "include" };
    const once = () => send(url, request, tokens, { signal, slow: slow || isUpload, asFile });
    for (let attempt = 1; ; attempt++) {
      signal?.throwIfAborted();
      try {
        return await (intent ? intent.track(once) : once());
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (DENIALS.includes(error.code)) denials.dispatchEvent(new Event("denied"));
        if (isTemporary(error))
          error.again = () => call(method, path, body, { ...options, key: write.key });
        if (!isWorthRetrying(error) || attempt === MOST_ATTEMPTS || intent?.cancelled) throw error;
        const wait = Math.min(error.retryAfter * 1000 || 200 * 2 ** attempt, LONGEST_WAIT_MS);
        await new Promise((resolve) => setTimeout(resolve, wait * (1 + Math.random() / 2)));
      }
    }
  }

  /** @param {string} method
   * @returns {(path: string, body: unknown, options: WriteOptions) => Promise<any>} */
  const write = (method) => (path, body, options) => call(method, path, body, options);

  /** @returns {Promise<string>} */
  const fetchLiveToken = () =>
    call("POST", "/live-tokens").then(
      ({ token }) => token,
      (error) => (error.code === "unauthenticated" ? "" : Promise.reject(error)),
    );

  return {
    apiUrl,
    call,
    /** @param {string} path @param {Options} [options] */
    get: (path, options) => call("GET", path, undefined, options),
    /** @param {string} path @param {WriteOptions} options */
    del: (path, options) => call("DELETE", path, undefined, options),
    post: write("POST"),
    put: write("PUT"),
    patch: write("PATCH"),
    /** Calls back on a refusal that may be the first news of a logout or a lost role.
     * @param {() => void} listener */
    onDenied: (listener) => denials.addEventListener("denied", listener),
    /** Takes answers that are on their way, by path. Each serves one GET, and none outlasts a write.
     * @param {Promise<Record<string, unknown>> | undefined} answers */
    expect(answers) {
      expected = answers?.catch(() => ({}));
    },
    /** Keeps the browser's identity there too, in case cookies do not travel.
     * @param {import("./tokens.js").Tokens} kept */
    useTokens(kept) {
      tokens = kept;
    },
    /** For a live connection, unless cookies say all that there is to say. */
    liveToken: () =>
      bearer || tokens?.get("session") || tokens?.get("guest") ? fetchLiveToken() : undefined,
  };
}

/** Each press solves a new captcha, which does not make it a new request. @param {unknown} body */
const meaningOf = (body) =>
  body instanceof Blob
    ? [body.size, Object(body).name, Object(body).lastModified].join()
    : JSON.stringify({ ...Object(body), captcha: undefined });

/** @param {ApiError} error */
const isWorthRetrying = ({ code, status, retryAfter }) =>
  code === "network" || (status === 503 && retryAfter > 0 && code !== "mail_unavailable");

/**
 * @param {string} url @param {RequestInit} request
 * @param {import("./tokens.js").Tokens | undefined} tokens @param {Options} options
 */
async function send(url, request, tokens, { signal, slow, asFile }) {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timeout = slow ? undefined : setTimeout(abort, ANSWER_TIMEOUT_MS);
  signal?.addEventListener("abort", abort);
  try {
    const headers = new Headers(request.headers);
    if (tokens) sendTokens(tokens, headers);
    const response = await fetch(url, { ...request, headers, signal: attempt.signal });
    if (tokens) takeTokens(tokens, headers, response.headers);
    return await (asFile && response.ok ? readFile(response) : read(response));
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof ApiError ? error : new ApiError({ code: "network" });
  } finally {
    clearTimeout(timeout);
    signal?.removeEventListener("abort", abort);
  }
}

/** @param {Response} response */
async function read(response) {
  const { ok, status, headers } = response;
  const text = await response.text();
  if (ok) return text ? JSON.parse(text) : undefined;
  const refusal = headers.get("Content-Type")?.includes("json") && JSON.parse(text).error;
  // Without a refusal in it, the answer is a proxy's.
  const code = status === 413 ? "too_large" : status >= 502 ? "network" : "unexpected";
  throw new ApiError(refusal || { code }, status, Number(headers.get("Retry-After")) || 0);
}

/** @param {Response} response */
async function readFile(response) {
  const name = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  return new File([await response.blob()], name ?? "");
}
