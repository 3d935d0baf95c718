/** Hubbub's API and live protocol, for another site's pages and for programs. `types.d.ts` describes it. */
import { prove, provingAhead } from "./captcha.js";
import { embed } from "./embed.js";
import { API, createApi } from "./http.js";
import { createLive } from "./live.js";
import { storedTokens } from "./tokens.js";

export { isTemporary } from "./errors.js";
export { ApiError, newKey } from "./http.js";

const NEVER = new AbortController().signal;
const EXPORT = /\.(csv|xlsx)(\?|$)/;
// A program may have many clients, which must not share a login.
const pageStorage = () => window.localStorage;

/** A host logs its reader out without knowing whether they ever logged in here. @param {any} error */
function unlessLoggedOut(error) {
  if (!["unauthenticated", "account_required"].includes(error.code)) throw error;
}

/** @type {typeof import("./types.js").createClient} */
export function createClient(url, { token, storage, sseOnly, onStatus } = {}) {
  const site = new URL(url).origin;
  const tokens = storedTokens(storage ? () => storage : pageStorage, site);
  const api = createApi(site, token);
  if (!token) api.useTokens(tokens);
  const live = createLive({ api: site + API, token: api.liveToken, sseOnly, onStatus });
  /** @type {Map<string, import("./captcha.js").WithProof>} */
  const prepared = new Map();
  /** @type {Promise<void> | undefined} */
  let joining;

  /** @param {string} method @returns {(path: string, body?: unknown, options?: object) => Promise<any>} */
  const write = (method) => (path, body, options) => api.call(method, path, body, options);

  async function join() {
    const { user, guest } = await api.get("/session");
    if (user || guest) return;
    await api.call("POST", "/guests");
    live.reconnect();
  }

  /** @template T @param {Promise<T>} request */
  async function changeSession(request) {
    const answer = await request;
    live.reconnect();
    return answer;
  }

  return {
    /** @param {string} path @param {object} [options] */
    get: (path, options) =>
      api.get(path, EXPORT.test(path) ? { ...options, asFile: true, slow: true } : options),
    post: write("POST"),
    put: write("PUT"),
    patch: write("PATCH"),
    del: (path, options) => api.call("DELETE", path, undefined, options),
    apiUrl: api.apiUrl,

    join() {
      joining ??= join().finally(() => {
        joining = undefined;
      });
      return joining;
    },
    logIn: (credentials) => changeSession(api.call("POST", "/sessions", credentials)),
    logOut: () => changeSession(api.call("DELETE", "/sessions/current").catch(unlessLoggedOut)),

    async postWithCaptcha(path, body, { ask, ...options } = {}) {
      const event = path.split("/", 3).join("/");
      const { signal = NEVER } = options;
      /** @param {string} [captcha] */
      const send = (captcha) => api.call("POST", path, { ...Object(body), captcha }, options);
      const withProof = prepared.get(event);
      if (withProof) return withProof(send);
      const challenge = await api.get(`${event}/captcha`, { signal });
      if (challenge.kind === "none") return send();
      if (challenge.kind === "pow") return send(await prove(challenge.challenge, signal));
      if (!ask)
        throw new TypeError(`This event's ${challenge.kind} captcha needs the option "ask".`);
      const answer = await ask(challenge);
      return send(challenge.kind === "image" ? `${challenge.id}:${answer}` : answer);
    },

    async prepareCaptcha(event, signal) {
      const [{ captcha }, session] = await Promise.all(
        [event, "/session"].map((path) => api.get(path, { signal })),
      );
      if (captcha !== "pow") return;
      const skew = Date.parse(session.now) - Date.now();
      const fetchPuzzle = () => api.get(`${event}/captcha`, { signal });
      const withProof = provingAhead(fetchPuzzle, { signal, now: () => Date.now() + skew });
      prepared.set(event, withProof);
      signal.addEventListener("abort", () => {
        if (prepared.get(event) === withProof) prepared.delete(event);
      });
    },

    watch(topic, onFrame, { signal = NEVER, cursor } = {}) {
      live.watch(topic, onFrame, signal, cursor);
      // An open connection would keep a program from ending.
      if (signal !== NEVER) signal.addEventListener("abort", live.rest);
    },
    status: live.status,
    embed: (parent, path, options) => embed(site, tokens, parent, path, options),
  };
}
