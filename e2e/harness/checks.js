import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

const AXE = new URL(import.meta.resolve("axe-core/axe.min.js"));
const PAGE_BUDGET_BYTES = 60_000;
const PATIENCE_MS = 45_000;

/** Repeats a check until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(50);
    }
  }
}

/** Waits until the live connection is "live", "stale" or "offline". */
export const untilLive = (page, status = "live") =>
  page.locator(`html[data-live=${status}]`).waitFor({ state: "attached" });

/** Hurries a page's clock past silenced connections, but not while one is getting through. */
export const untilReconnected = (page, proxy) =>
  eventually(async () => {
    if (!proxy.carriesLive()) await page.clock.fastForward(500);
    assert.equal(await page.locator("html").getAttribute("data-live"), "live");
  });

/** The browser's load event comes before a page has read anything, so a change may overtake it. */
export const untilDrawn = (page) =>
  page.locator("main:has(> .page):not(:has(> .loading))").waitFor({ state: "attached" });

/** Runs an action in the dark theme and then in the light one, with nothing in mid-transition. */
async function inBothThemes(page, action) {
  const themeIsFixed = new URL(page.url()).searchParams.has("theme");
  const wasStill = await page.evaluate("matchMedia('(prefers-reduced-motion)').matches");
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    if (!themeIsFixed)
      await page.locator(`html[data-theme=${colorScheme}]`).waitFor({ state: "attached" });
    await action(colorScheme);
  }
  if (!wasStill) await page.emulateMedia({ reducedMotion: "no-preference" });
}

/** Runs in the page. Describing the elements that pass would take most of axe's time. */
async function findViolations(options) {
  const { violations } = await window.axe.run({ ...options, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
  );
}

/** Fails on any axe violation in either theme, or if the page is wider than its window. */
export async function assertAccessible(page) {
  if (await page.evaluate("!window.axe")) await page.evaluate(readFileSync(AXE, "utf8"));
  await inBothThemes(page, async (theme) => {
    // Only colour differs between the themes.
    const options = theme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    const found = await page.evaluate(findViolations, options);
    assert.equal(found.length, 0, `${page.url()}, ${theme} theme:\n${found.join("\n")}`);
  });
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert(
    width <= page.viewportSize().width,
    `${page.url()} scrolls sideways: it is ${width} px wide`,
  );
}

/** The compressed bytes of each script and style sheet that the page has loaded so far. */
export async function weigh(page) {
  // A test's clock replaces `performance`, but not its observers.
  const entries = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "resource", buffered: true });
    return observer.takeRecords().map(({ name, encodedBodySize }) => [name, encodedBodySize]);
  });
  const files = Object.fromEntries(
    entries
      .filter(([url]) => /\.(js|css)$/.test(url))
      .map(([url, bytes]) => [url.replace(/.*\/assets\/\w+\//, ""), bytes]),
  );
  return { files, total: Object.values(files).reduce((sum, bytes) => sum + bytes, 0) };
}

/** Fails if a public page is over its budget, or has loaded any of the console's code. */
export async function assertLight(page) {
  const { files, total } = await weigh(page);
  assert(
    total > 0 && total < PAGE_BUDGET_BYTES,
    `${total} bytes: ${JSON.stringify(files, null, 1)}`,
  );
  assert.deepEqual(
    Object.keys(files).filter((name) => name.includes("console/")),
    [],
  );
}

/** Saves the whole page in both themes, if HUBBUB_SCREENSHOTS names a folder. */
export async function screenshot(page, name) {
  const folder = process.env.HUBBUB_SCREENSHOTS;
  if (!folder) return;
  await inBothThemes(page, (theme) =>
    page.screenshot({ path: join(folder, `${name}-${theme}.png`), fullPage: true }),
  );
}
