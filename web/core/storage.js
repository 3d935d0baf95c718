/** What this browser keeps, if it may. */

/** Storage may be denied, as to a frame, or be full. What uses it then gives nothing.
 * @template T @param {() => T} use */
export function ifStorageWorks(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * Reads a choice from the page's address (`?lang=zh`), which the tab then remembers, or else the
 * one that was saved.
 * @param {"lang" | "theme" | "transport"} name
 */
export function preference(name) {
  const asked = new URLSearchParams(location.search).get(name);
  try {
    if (asked) sessionStorage.setItem(name, asked);
    return sessionStorage.getItem(name) ?? localStorage.getItem(name);
  } catch {
    // Browsers may deny storage to a framed page.
    return asked;
  }
}

/**
 * Saves a choice for this browser.
 * @param {"lang" | "theme"} name
 * @param {string} value
 */
export function choose(name, value) {
  const url = new URL(location.href);
  try {
    localStorage.setItem(name, value);
    sessionStorage.removeItem(name);
    url.searchParams.delete(name);
  } catch {
    url.searchParams.set(name, value);
  }
  history.replaceState(history.state, "", url);
}
