/** Who this browser is. The identity itself is a cookie that scripts cannot read. */
import { get, onDenied, post } from "../sdk/api.js";
import { isUnanswered } from "../sdk/errors.js";
import { setClock } from "./clock.js";
import { isFramed } from "./frame.js";
import { notifier } from "./notifier.js";
import { retryLater } from "./timers.js";

/** Always current: read its fields when you need them. */
export const session = {
  user: /** @type {Api.User | null} */ (null),
  guest: false,
  /** Whether a login has ended that this tab did not end. */
  ended: false,
  signup_open: false,
  public_url: "",
  captcha_provider: "",
  logins: { sso: false, sso_name: "", sso_button: false, email: false },
  demo: false,
  version: "",
};

const ROLES = ["member", "operator", "admin"];
const [identityChanges, cookieChanges, departures] = [notifier(), notifier(), notifier()];
const otherTabs = new BroadcastChannel("session");
const identity = () => JSON.stringify([session.user, session.guest]);
/** @type {Promise<void> | undefined} */
let becomingGuest;
/** This tab's own request to replace or end its session. @type {Promise<unknown> | undefined} */
let changing;
let lastAsked = 0;
let lastAnswered = 0;
/** @type {AbortController | undefined} */
let rechecking;

/** Reads the identity and the server's time again. */
export async function refreshSession() {
  // Until that request's answer has set the new cookie, the old one would look like a logout.
  const isExpected = Boolean(changing);
  await changing;
  const turn = ++lastAsked;
  const sent = performance.now();
  const { now, ...answer } = await get("/session");
  setClock(Date.parse(now), performance.now() - sent);
  if (turn < lastAnswered) return;
  const before = identity();
  const isFirst = !lastAnswered;
  lastAnswered = turn;
  const ended = !answer.user && !isExpected && (session.ended || Boolean(session.user));
  const hasLeft = session.user && session.user.id !== answer.user?.id;
  Object.assign(session, answer, { ended });
  if (hasLeft) departures.tell();
  if (isFirst || identity() === before) return;
  identityChanges.tell();
  otherTabs.postMessage(null);
}

/** Refreshes the session in the background, until that works. */
export function recheckSession() {
  rechecking?.abort();
  rechecking = new AbortController();
  untilRefreshed(rechecking.signal);
}

/**
 * Sends a request that starts, replaces or ends this browser's session, and takes on the result.
 * @param {Promise<unknown>} request
 */
export async function changeSession(request) {
  changing = request.catch(() => {});
  const before = identity();
  try {
    await request;
    await untilRefreshed();
  } catch (error) {
    // Only its answer may have been lost.
    if (isUnanswered(error)) recheckSession();
    throw error;
  } finally {
    changing = undefined;
  }
  if (identity() === before) cookieChanges.tell();
}

/** @param {AbortSignal} [signal] @returns {Promise<void>} */
async function untilRefreshed(signal, failures = 0) {
  try {
    await refreshSession();
  } catch {
    await new Promise((resolve) => retryLater(failures, () => resolve(undefined), signal));
    await untilRefreshed(signal, failures + 1);
  }
}

/** Makes this browser a guest, unless it already is someone. */
export async function ensureIdentity() {
  if (session.user || session.guest) return;
  becomingGuest ??= post("/guests", undefined, { harmless: true })
    .then(() => refreshSession())
    .finally(() => {
      becomingGuest = undefined;
    });
  await becomingGuest;
}

export const onIdentity = identityChanges.on;

/** Calls back when a user is logged out, or replaced by another. */
export const onDeparture = departures.on;

/** Calls back when the same user has a new cookie, as after a change of password. */
export const onNewCookie = cookieChanges.on;

/** The user, unless they only take part in events, by a login from elsewhere. */
export const member = () => (session.user?.provider ? null : session.user);

/** Whether the user is an operator only for some events or for a duty. */
export const isLimited = () => !isFramed && Boolean(session.user?.duty || session.user?.events);

/** Whether the user has this role or a higher one, without limits. In a frame nobody has, so that its
 * host can trick no operator into a press. @param {Api.Role} role */
export const hasRole = (role) =>
  !isFramed &&
  ROLES.indexOf(isLimited() ? "member" : (session.user?.role ?? "")) >= ROLES.indexOf(role);

export const hasConsole = () => hasRole("operator") || isLimited();

/** Whether the user may suspend someone with this role. @param {Api.Role} role */
export const outranks = (role) => ROLES.indexOf(session.user?.role ?? "") > ROLES.indexOf(role);

/** The address of a page, as others should be given it. @param {string} path */
export const publicUrl = (path) =>
  (session.public_url || location.origin).replace(/\/$/, "") + path;

otherTabs.onmessage = () => recheckSession();
onDenied(() => recheckSession());
// A phone that slept may have had its clock set, or its session ended.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) recheckSession();
});
