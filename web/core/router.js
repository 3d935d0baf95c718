/** Shows the page that the address names, and keeps history, scroll, focus and title right. */

import { isTemporary } from "../sdk/errors.js";
import { linkButton } from "../ui/parts.js";
import { failure, loading, notFound, notice } from "../ui/states.js";
import { untilLoaded } from "../ui/view.js";
import { findRoute, loadConsoleNavigation, loadPage } from "./areas.js";
import { fill, h } from "./dom.js";
import { canKeepGuest, isFramed } from "./frame.js";
import { t } from "./i18n.js";
import { notifier, onNewValue } from "./notifier.js";
import { hasRole, isLimited, onIdentity, session } from "./session.js";
import { onSite, repaint, site } from "./site.js";
import { retryLater } from "./timers.js";

/** @import { KindName } from "./events.js" */

/**
 * @typedef {object} Page What a page's default export is called with.
 * @property {HTMLElement} root Empty, and already in the document.
 * @property {Record<string, string>} params The path's `:name` parts, which are digits.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the visitor leaves.
 * @property {(title: string) => void} setTitle
 *
 * @typedef {object} Route
 * @property {string} path
 * @property {string} page The module whose default export draws it.
 * @property {KindName} [kind] For a console page, which is also called with this kind's description.
 *   If it has an `:id` and is not bare, it gets that event instead, and is drawn in its frame.
 * @property {string} [tab] The frame's present tab, if that is not the end of the path.
 * @property {KindName} [captcha] For a page that may ask for the captcha of
 *   the event `:id` of this kind.
 * @property {boolean} [feed] For a page that only a site with a feed has.
 * @property {boolean} [inPlace] For a page on which people take part, which listed sites may frame.
 * @property {"bare"} [layout] Without the site's header and footer, as all of /embed is.
 * @property {Api.Role} [role] Needed to enter; /console needs an operator.
 */

const SCROLL_REST_MS = 150;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const isEmbed = location.pathname.startsWith("/embed/");
const [navigations, queryChanges] = [notifier(), notifier()];
let visit = new AbortController();
let shownAddress = "";
let scrolling = 0;
let isLoading = false;

const here = () => location.pathname + location.search;

/** The event whose captcha this address may ask for. */
function captchaHere() {
  const { route, params } = findRoute(location.pathname.replace(/\/$/, "")) ?? {};
  return route?.captcha && `${route.captcha}:${params?.id}`;
}

/** The event for whose sake this document lets a hosted captcha's scripts in, if any. */
const hostedCaptcha = "captcha" in document.documentElement.dataset && captchaHere();

/**
 * The login page, which then comes back here.
 * @param {"password" | "email"} [way] The only one that will do. Someone who is logged in by another,
 *   and is sent to log in, needs an account.
 */
export function loginUrl(way = session.user?.provider && "password") {
  const isAuthPage = /^\/(login|signup|setup|reset)\b/.test(location.pathname);
  const next = isAuthPage ? new URLSearchParams(location.search).get("next") : here();
  const query = new URLSearchParams(next ? { next } : {});
  if (way) query.set("way", way);
  // Another mailbox is wanted, so the page must not take this one for done.
  if (way && way === session.user?.provider) query.set("not", String(session.user.id));
  return String(query) ? `/login?${query}` : "/login";
}

/** Goes to a page of this site. @param {string} url @param {{replace?: boolean}} [options] */
export function navigate(url, { replace = false } = {}) {
  // The server decides who may frame a page, so no other kind may take a framed one's place.
  const isInPlace = findRoute(new URL(url, location.href).pathname)?.route.inPlace;
  if (isEmbed || (isFramed && !isInPlace)) return void window.open(url, "_blank", "noopener");
  if (replace || new URL(url, location.href).href === location.href) {
    history.replaceState(null, "", url);
  } else {
    rememberScroll();
    history.pushState(null, "", url);
  }
  show({ focus: true, scroll: 0 });
}

/** Draws the present page afresh. */
export const reload = () => show({ focus: false, scroll: scrollY });

/**
 * Records a page's search, sort or page number in its address, without drawing it again.
 * @param {import("../sdk/api.js").Query} changed Empty values are removed.
 */
export function setQuery(changed) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changed)) {
    if (value == null || value === "") url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  }
  history.replaceState(history.state, "", url);
  shownAddress = here();
  queryChanges.tell();
}

export const onQuery = queryChanges.on;
export const onNavigate = navigations.on;

export function startRouter() {
  history.scrollRestoration = "manual";
  document.addEventListener("click", followLink);
  // By the time that the back button is reported, the entry that it left can no longer be written.
  addEventListener("scroll", () => {
    clearTimeout(scrolling);
    scrolling = setTimeout(rememberScroll, SCROLL_REST_MS);
  });
  addEventListener("popstate", () => {
    if (here() !== shownAddress) show({ focus: true, scroll: history.state?.scroll ?? 0 });
  });
  // Becoming a guest happens in the middle of a press, which a redraw would lose.
  onNewValue(onIdentity, () => JSON.stringify(session.user), reload);
  const reloadIfOfFeed = () => findRoute(location.pathname)?.route.feed && reload();
  onNewValue(onSite, () => site.feed, reloadIfOfFeed);
  return show({ focus: false, scroll: history.state?.scroll ?? 0 });
}

/** A page that is still loading is at the top, which is not where its reader left it. */
function rememberScroll() {
  if (!isLoading) history.replaceState({ scroll: scrollY }, "");
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const modified = event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented) return;
  if (link.origin !== location.origin || link.target || link.hasAttribute("download")) return;
  if (link.pathname.startsWith("/api/") || (link.hash && link.pathname + link.search === here()))
    return;
  event.preventDefault();
  navigate(link.href);
}

/** @param {{focus: boolean, scroll: number, failures?: number}} arrival */
async function show({ focus, scroll, failures = 0 }) {
  visit.abort();
  // Only a new document is rid of the provider's scripts.
  if (hostedCaptcha && hostedCaptcha !== captchaHere()) return location.reload();
  const mine = new AbortController();
  visit = mine;
  isLoading = true;
  shownAddress = here();
  repaint();
  const root = h("div", { class: "page" });
  fill(main, root, loading());
  if (focus) scrollTo(0, 0);
  navigations.tell();
  try {
    await render(root, mine.signal);
  } catch (error) {
    if (mine.signal.aborted) return;
    mine.abort();
    const again = () => visit === mine && show({ focus, scroll, failures: failures + 1 });
    if (isTemporary(error)) retryLater(failures, again);
    fill(root, failure(error, again, "h1"));
    setTitle(root.querySelector("h1")?.textContent ?? "");
  }
  // Until its lists are there, the page is too short to scroll back.
  const waitedAt = scrollY;
  if (scroll) await untilLoaded(root);
  if (visit !== mine) return;
  isLoading = false;
  main.querySelector(":scope > .loading")?.remove();
  const readerMoved = waitedAt === 0 && scrollY > 0;
  if (scroll && !readerMoved) scrollTo(0, scroll);
  if (focus && !root.contains(document.activeElement)) {
    const heading = root.querySelector("h1") ?? main;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
}

/** @param {string} title */
function setTitle(title) {
  document.title = title ? `${title} · ${site.name}` : site.name;
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
async function render(root, signal) {
  const path = location.pathname.replace(/(.)\/$/, "$1");
  const found = findRoute(path);
  const inConsole = /^\/console\b/.test(path);
  const role = found?.route.role ?? (inConsole && "operator");
  const admitted = !role || hasRole(role) || (inConsole && isLimited());
  const bare = path.startsWith("/embed/") || (admitted && found?.route.layout === "bare");
  document.body.dataset.layout = bare ? "bare" : "site";
  setTitle("");
  if (!found || (found.route.feed && !site.feed)) throw notFound();
  if (!admitted && !session.user) return navigate(loginUrl(), { replace: true });
  if (!admitted) {
    setTitle(t("denied.title"));
    return fill(
      root,
      notice({ title: t("denied.title"), text: t(`denied.${role}`), heading: "h1" }),
    );
  }
  if (!session.user && !session.guest && !canKeepGuest()) {
    const action = linkButton(here(), t("frame.open"), "primary");
    action.target = "_blank";
    return fill(root, notice({ title: t("frame.forgets"), action, heading: "h1" }));
  }
  const [draw, navigation] = await Promise.all([
    loadPage(found.route),
    inConsole && loadConsoleNavigation(),
  ]);
  signal.throwIfAborted();
  const detour = inConsole && Object(navigation).detourFrom(path);
  if (detour) return navigate(detour, { replace: true });
  if (navigation && !bare) root.before(navigation.consoleNavigation(path, signal));
  await draw({
    root,
    signal,
    params: found.params,
    query: new URLSearchParams(location.search),
    setTitle: (title) => signal.aborted || setTitle(title),
  });
}
