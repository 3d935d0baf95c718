/** Makes Chromium behave like one of the oldest browsers that we serve. */
import { compat, isLacking, lackingIn, SCRIPT_FEATURES } from "./compat.js";

/** Runs in the page, before its own scripts. */
function forget({ browser, names, selectors }) {
  for (const [owner, member] of names.map((name) => name.split(".")).reverse()) {
    if (!member) delete window[owner];
    else {
      // Chromium's own <dialog> stays, but can do nothing.
      delete window[owner]?.[member];
      delete window[owner]?.prototype?.[member];
    }
  }
  const unknown = new RegExp(`:(${selectors.join("|")})(?![\\w-])`);
  for (const { prototype } of [Element, Document]) {
    for (const name of ["querySelector", "querySelectorAll", "matches", "closest"]) {
      const find = prototype[name];
      if (!find) continue;
      prototype[name] = function (selector) {
        if (unknown.test(selector)) throw new DOMException(selector, "SyntaxError");
        return find.call(this, selector);
      };
    }
  }
  const { abort } = AbortController.prototype;
  AbortController.prototype.abort = function () {
    abort.call(this);
  };
  if (browser === "safari_ios") {
    // As behind a proxy that hides the site's host, where the policy cannot name the socket.
    window.WebSocket = class {
      constructor() {
        throw new DOMException("The operation is insecure.", "SecurityError");
      }
    };
  } else {
    const add = EventTarget.prototype.addEventListener;
    EventTarget.prototype.addEventListener = function (type, listener, options) {
      const known = options?.signal ? { ...options, signal: undefined } : options;
      add.call(this ?? window, type, listener, known);
    };
  }
}

/** Misspells what the browser would not know, so that Chromium passes over it too. */
function degrade(sheet, browser, selectors) {
  const properties = lackingIn(compat.css.properties, [browser]);
  const degraded = sheet
    .replace(/(?<=[{;(])[a-z-]+(?=:)/g, (name) => (properties.includes(name) ? `x-${name}` : name))
    .replace(/(?<=:)[a-z-]+(?=[^;}]*\{)/g, (name) =>
      selectors.includes(name) ? `x-${name}` : name,
    )
    .replace(/(?<=\d)(cq[a-z]+|[dsl]v[wh])\b/g, "x$1");
  if (browser === "safari_ios") return degraded;
  // Only the fallback's own probe loses its gap, since the fallback reads the gaps of the rest.
  return `${degraded}\n[style*="display: flex"] { gap: 0 !important }`;
}

/** For the option `before` of `site.open`. @param {"safari_ios" | "webview_android"} browser */
export const asOldest = (browser) => async (page) => {
  const lacking = SCRIPT_FEATURES.filter(([, feature]) => isLacking(feature, [browser]));
  const selectors = lackingIn(compat.css.selectors, [browser]);
  const names = lacking.map(([name]) => name);
  await page.context().addInitScript(forget, { browser, names, selectors });
  await page.context().route("**/bundle.css", async (route) => {
    const sheet = await (await route.fetch()).text();
    await route.fulfill({ contentType: "text/css", body: degrade(sheet, browser, selectors) });
  });
};
