/** A provider's captcha. Turnstile, hCaptcha and reCAPTCHA all draw their widget by the same calls. */
import { h, uniqueId } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { ifStorageWorks } from "../core/storage.js";
import { ApiError } from "../sdk/api.js";
import { button } from "./action.js";

/**
 * @typedef {{provider: "turnstile" | "hcaptcha" | "recaptcha", site_key: string, script_url: string}} Widget
 * @typedef {object} Provider
 * @property {(place: HTMLElement, options: object) => unknown} render
 * @property {(widget: unknown) => void} [remove]
 */

const GLOBALS = { turnstile: "turnstile", hcaptcha: "hcaptcha", recaptcha: "grecaptcha" };
const LOAD_TIMEOUT_MS = 15_000;
const WIDGET_WIDTH = 304;
const RELOAD_GAP_MS = 30_000;

/** @type {Promise<Provider> | undefined} */
let loading;

const unavailable = () => new ApiError({ code: "captcha_unavailable" });
const isAllowed = () => "captcha" in document.documentElement.dataset;

/**
 * A document keeps the content security policy that it was loaded with, so one that began as another
 * page must be loaded again. It does not loop if the server still leaves the provider out.
 */
function allowProvider() {
  if (isAllowed()) return;
  // Without storage, the first press reloads.
  ifStorageWorks(() => {
    const [path, at] = JSON.parse(sessionStorage.getItem("reloaded") ?? "[]");
    if (path === location.pathname && Date.now() - at < RELOAD_GAP_MS) return;
    sessionStorage.setItem("reloaded", JSON.stringify([location.pathname, Date.now()]));
    location.reload();
  });
}

/**
 * Sends requests with a token, and asks for another only when the last is spent or refused.
 * @param {() => Promise<Widget>} fetchWidget
 * @param {AbortSignal} onPage
 * @returns {import("./captcha.js").WithCaptcha}
 */
export function withToken(fetchWidget, onPage) {
  /** @type {string | undefined} */
  let unspent;
  allowProvider();

  /** @param {import("../sdk/captcha.js").Send} send @param {string} token */
  const attempt = (send, token) =>
    send(token).catch((error) => {
      if (error.code !== "captcha_required") unspent = token;
      throw error;
    });

  return async (send) => {
    const kept = unspent;
    unspent = undefined;
    try {
      if (kept) return await attempt(send, kept);
    } catch (error) {
      if (Object(error).code !== "captcha_required") throw error;
    }
    return attempt(send, await solve(await fetchWidget(), onPage));
  };
}

/** Nothing is fetched from the provider until somebody presses. @param {Widget} widget */
function load({ provider, script_url }) {
  loading ??= new Promise((resolve, reject) => {
    const query = new URLSearchParams({ render: "explicit", onload: "onCaptchaReady", hl: tag() });
    const script = h("script", { src: `${script_url}?${query}`, async: true, onerror: fail });
    const timeout = setTimeout(fail, LOAD_TIMEOUT_MS);
    function fail() {
      clearTimeout(timeout);
      script.remove();
      loading = undefined;
      reject(unavailable());
    }
    Object(window).onCaptchaReady = () => {
      clearTimeout(timeout);
      resolve(Object(window)[GLOBALS[provider]]);
    };
    document.head.append(script);
  });
  return loading;
}

const tag = () => (language === "zh" ? "zh-CN" : "en");

/** Shows the widget, and resolves with its token. @param {Widget} widget @param {AbortSignal} onPage
 * @returns {Promise<string>} */
async function solve(widget, onPage) {
  const cancelled = new DOMException("The captcha was cancelled.", "AbortError");
  if (!isAllowed()) {
    location.reload();
    throw cancelled;
  }
  const provider = await load(widget);
  onPage.throwIfAborted();
  const shown = new AbortController();
  /** @type {unknown} */
  let drawn;
  return new Promise((resolve, reject) => {
    const place = h("div", { class: "captcha-widget" });
    openPanel(place, () => reject(cancelled), shown.signal);
    onPage.addEventListener("abort", () => reject(cancelled), { signal: shown.signal });
    drawn = provider.render(place, {
      sitekey: widget.site_key,
      size: place.clientWidth < WIDGET_WIDTH ? "compact" : "normal",
      theme: document.documentElement.dataset.theme === "dark" ? "dark" : "light",
      language: tag().toLowerCase(),
      callback: resolve,
      "error-callback": () => {
        reject(unavailable());
        return true;
      },
    });
  }).finally(() => {
    if (drawn !== undefined) provider.remove?.(drawn);
    shown.abort();
  });
}

/**
 * This is no modal `<dialog>`, which would cover and disable the puzzles that providers add to the body.
 * @param {HTMLElement} content @param {() => void} cancel @param {AbortSignal} signal
 */
function openPanel(content, cancel, signal) {
  const [id, opener] = [uniqueId(), document.activeElement];
  const behind = [...document.querySelectorAll("body > :not(div)")];
  const panel = h(
    "div",
    { class: "card stack", role: "dialog", "aria-labelledby": id, tabindex: -1 },
    h("h2", { id }, t("captcha.title")),
    content,
    h("div", null, button(t("ui.cancel"), cancel)),
  );
  const cover = h("div", { class: "captcha-cover" }, panel);
  document.body.append(cover);
  panel.focus();
  for (const element of behind) element.setAttribute("inert", "");
  addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), { signal });
  signal.addEventListener("abort", () => {
    cover.remove();
    for (const element of behind) element.removeAttribute("inert");
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  });
}
