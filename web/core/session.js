/** Who this browser is. The identity itself is a cookie that scripts cannot read. */
import { get, post } from "./api.js";
import { setClock } from "./clock.js";

/**
 * @typedef {"member" | "operator" | "admin"} Role
 * @typedef {{id: number, username: string, role: Role}} User
 */

/** Always current: read its fields when you need them. */
export const session = {
  user: /** @type {User | null} */ (null),
  guest: false,
  was_guest: false,
  signup_open: false,
  public_url: "",
  demo: false,
  version: "",
};

const ROLES = ["member", "operator", "admin"];
const changes = new EventTarget();
const otherTabs = new BroadcastChannel("session");
const identity = () => JSON.stringify([session.user, session.guest]);
/** @type {Promise<void> | undefined} */
let becomingGuest;
let lastAsked = 0;
let lastAnswered = 0;

/** Reads the identity and the server's time again. Call it after logging in or out. */
export async function refreshSession() {
  const turn = ++lastAsked;
  const sent = performance.now();
  const { now, ...answer } = await get("/session");
  setClock(Date.parse(now), performance.now() - sent);
  if (turn < lastAnswered) return;
  const before = identity();
  const isFirst = !lastAnswered;
  lastAnswered = turn;
  Object.assign(session, answer);
  if (isFirst || identity() === before) return;
  changes.dispatchEvent(new Event("change"));
  otherTabs.postMessage(null);
}

/** Makes this browser a guest, unless it already is someone. */
export async function ensureIdentity() {
  if (session.user || session.guest) return;
  becomingGuest ??= post("/guests")
    .then(refreshSession)
    .finally(() => {
      becomingGuest = undefined;
    });
  await becomingGuest;
}

/**
 * Logging in must not hide what this browser did as a guest. Resolves with what to put after an
 * event's routes and topics, to be whoever has more at stake in it: the account, if neither has.
 * @param {string} path The event's.
 * @param {(me: any) => number} stakeOf
 * @param {AbortSignal} signal
 */
export async function participant(path, stakeOf, signal) {
  if (!session.was_guest) return "";
  /** @param {string} as */
  const stake = (as) =>
    get(`${path}/me${as}`, { signal }).then(stakeOf, (error) => {
      if (error.status === 404) return 0; // a draft, which a guest cannot see
      throw error;
    });
  const [account, guest] = await Promise.all([stake(""), stake("?as=guest")]);
  return guest > account ? "?as=guest" : "";
}

/** @param {() => void} listener @param {AbortSignal} [signal] */
export const onIdentity = (listener, signal) =>
  changes.addEventListener("change", listener, { signal });

/** Whether the user has this role or a higher one. @param {Role} role */
export const hasRole = (role) => ROLES.indexOf(session.user?.role ?? "") >= ROLES.indexOf(role);

/** The address of a page, as others should be given it. @param {string} path */
export const publicUrl = (path) =>
  (session.public_url || location.origin).replace(/\/$/, "") + path;

otherTabs.onmessage = () => refreshSession().catch(console.warn);
// A phone that slept may have had its clock set, or its session ended.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) refreshSession().catch(console.warn);
});
