/** Starts the client. */
import { failure } from "../ui/states.js";
import { clockError } from "./clock.js";
import { fill } from "./dom.js";
import { loadWords, locale } from "./i18n.js";
import { preference } from "./preferences.js";
import { startRouter } from "./router.js";
import { refreshSession } from "./session.js";
import { drawShell } from "./shell.js";

const TOLERATED_CLOCK_ERROR_MS = 250;

function followTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const chosen = preference("theme");
    const dark = chosen === "dark" || (chosen !== "light" && system.matches);
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  };
  system.addEventListener("change", apply);
  apply();
}

async function start() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  document.documentElement.lang = locale;
  followTheme();
  const [, known] = await Promise.allSettled([loadWords("core"), refreshSession()]);
  if (known.status === "rejected") {
    fill(
      main,
      failure(known.reason, () => location.reload(), "h1"),
    );
    return;
  }
  drawShell(main);
  await startRouter();
  // The first reading of the server's clock had to queue behind the page's files.
  if (clockError() > TOLERATED_CLOCK_ERROR_MS) await refreshSession().catch(console.warn);
}

// Leaving a page cancels its requests, which is no fault.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
});

start();
