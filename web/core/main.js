/** Starts the client. */

import { api } from "../sdk/api.js";
import { failure } from "../ui/states.js";
import { clockError } from "./clock.js";
import { followSession } from "./connection.js";
import { fill } from "./dom.js";
import { loadWords, locale } from "./i18n.js";
import { arrive } from "./published.js";
import { startRouter } from "./router.js";
import { recheckSession, refreshSession } from "./session.js";
import { drawShell } from "./shell.js";
import { showLinkRefusal, useSignedLink } from "./signed-link.js";
import { repaint } from "./site.js";
import { followTheme } from "./theme.js";
import { retryLater } from "./timers.js";

const TOLERATED_CLOCK_ERROR_MS = 250;

// It comes first, so that no page is drawn for someone else.
const linkUsed = useSignedLink();
// Opening another link in this tab changes only the fragment, which loads nothing.
addEventListener("hashchange", () => useSignedLink().then(showLinkRefusal));

/** @returns {Promise<void>} */
async function start(failures = 0) {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const identified = linkUsed.then(arrive).then(refreshSession);
  const [, known] = await Promise.allSettled([loadWords("core"), identified]);
  if (known.status === "rejected") {
    const retry = () => location.reload();
    if (!failures) fill(main, failure(known.reason, retry, "h1"));
    return retryLater(failures, () => start(failures + 1));
  }
  drawShell(main);
  followSession();
  await startRouter();
  api.expect(undefined);
  showLinkRefusal(await linkUsed);
  // The first reading of the server's clock had to queue behind the page's files.
  if (clockError() > TOLERATED_CLOCK_ERROR_MS) recheckSession();
}

// Leaving a page cancels its requests, which is no fault.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
});

document.documentElement.lang = locale;
followTheme();
repaint();
start();
