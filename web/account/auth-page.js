/** What the ways into an account share: the card, where to go next, and a link's token. */

import { fill, h } from "../core/dom.js";
import { reload } from "../core/router.js";
import { changeSession, hasConsole, hasRole, session } from "../core/session.js";
import { ifStorageWorks } from "../core/storage.js";
import { ApiError, post } from "../sdk/api.js";
import { muted } from "../ui/parts.js";

/**
 * @param {Page} page
 * @param {{title: string, text?: string, footer?: Child}} content
 * @param {Child} [body]
 */
export function drawAuthPage({ root, setTitle }, { title, text, footer }, body) {
  setTitle(title);
  const heading = h("header", null, h("h1", null, title), text && muted(text));
  const card = h("div", { class: "account-card" }, heading, body);
  fill(root, h("div", { class: "narrow stack account-auth-page" }, card, footer));
}

/** Sends a request that starts a session.
 * @param {string} path @param {object} body @param {AbortSignal} signal */
export async function startSession(path, body, signal) {
  await changeSession(post(path, body, { signal }));
  if (!hasRole("member")) throw { code: "cookie_refused" };
}

/** Why a link's token would be refused, if it would. @param {string} token @param {AbortSignal} signal */
export async function refusalOfLink(token, signal) {
  try {
    await post("/link-checks", { token }, { signal, harmless: true });
  } catch (error) {
    if (error instanceof ApiError && error.status === 403) return error;
    throw error;
  }
}

/** Whether the visitor is logged in as the address asks. `loginUrl` writes that. @param {URLSearchParams} query */
export function isLoggedIn(query) {
  const { user } = session;
  if (!user || String(user.id) === query.get("not")) return false;
  return [null, user.provider ?? "password"].includes(query.get("way"));
}

/** Where someone who has just come in belongs, unless they were on their way elsewhere. */
export const home = () => (hasConsole() ? "/console" : "/");

/** The address in `next`, if it is a page of this site. @param {URLSearchParams} query */
export function nextUrl(query) {
  const next = query.get("next");
  if (!next?.startsWith("/")) return;
  // An anchor parses as a browser does, backslashes and tabs included, and never throws.
  const { origin, pathname, href } = h("a", { href: next });
  if (origin === location.origin && !/^\/(api|login|signup)\b/.test(pathname)) return href;
}

/** A link to another way in that keeps `next` and `way`.
 * @param {string} path @param {string} label @param {URLSearchParams} query */
export function authLink(path, label, query) {
  const kept = new URLSearchParams([...query].filter(([name]) => ["next", "way"].includes(name)));
  return h("a", { href: String(kept) ? `${path}?${kept}` : path }, label);
}

/** Tokens by page, for browsers that refuse storage. @type {Map<string, string>} */
const tokens = new Map();

/**
 * Takes a link's token out of the address bar, where it could be seen or passed on. The tab keeps
 * it until `forget`, so that a reload or a change of language does not lose it.
 * @param {AbortSignal} signal
 */
export function takeToken(signal) {
  const key = `token:${location.pathname}`;
  // The fragment may also be the target of "Skip to content".
  const inAddress = () => location.hash.length > 1 && location.hash !== "#main";
  /** @param {string} token */
  const keep = (token) => {
    tokens.set(key, token);
    ifStorageWorks(() => sessionStorage.setItem(key, token));
  };
  if (inAddress()) {
    keep(location.hash.slice(1));
    history.replaceState(history.state, "", location.pathname + location.search);
  }
  // Opening another link in this tab changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => inAddress() && reload(), { signal });
  const token = tokens.get(key) ?? ifStorageWorks(() => sessionStorage.getItem(key));
  return { token, forget: () => keep("") };
}
