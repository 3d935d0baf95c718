/** Rushes to test with, and the parts of their pages. */
import assert from "node:assert/strict";
import { assertAccessible, eventually, screenshot, stopClock } from "../harness/index.js";

/** Distinct plates, about one in three with a 6 or an 8 and so premium. */
export const somePlates = (count) =>
  Array.from({ length: count }, (_, i) => {
    const digits = String(10_000 + ((i * 7919) % 90_000));
    return `京${"ACEN"[i % 4]}${i % 3 ? digits.replace(/[68]/g, (d) => "KM"[+(d === "8")]) : digits}`;
  });

/** Makes and opens a rush for guests. Its `claim` is by a new guest, unless told by whom. */
export async function openRush(site, plates, settings) {
  const defaults = { title: "March plate release", entry: "guests", captcha: "none" };
  const { id } = await site.api("POST", "/rushes", { ...defaults, ...settings });
  const path = `/rushes/${id}`;
  await site.api("POST", `${path}/plates/import?resell=true`, ["plate", ...plates].join("\n"));
  await site.api("POST", `${path}/open`);
  const claim = async (plate, as) =>
    site.api("POST", `${path}/claims`, { plate }, as ?? (await site.guest()));
  return { id, path, claim };
}

export const heading = (scope, name) => scope.getByRole("heading", { name, exact: true });
export const statusCard = (page) => page.getByRole("region", { name: "Your plate" });
export const row = (page, text) => page.getByRole("row").filter({ hasText: text });

export const shownPlates = (page) =>
  page.locator("main .rush-plates .rush-plate").allTextContents();

export const untilPlates = (page, plates) =>
  eventually(async () => assert.deepEqual(await shownPlates(page), plates));

/** Taps where a button is, even if it is grey, and returns a function that taps there again. */
export async function tapAt(page, control) {
  await control.scrollIntoViewIfNeeded();
  await control.hover();
  const { x, y, width, height } = await control.boundingBox();
  const tap = () => page.mouse.click(x + width / 2, y + height / 2);
  await tap();
  return tap;
}

/** A double tap whose second half comes after the first has had its effect. The page's clock
 * stands still meanwhile, so that a slow machine cannot stretch the gap. */
export async function tapTwice(page, control, hasEffect) {
  await control.hover();
  await stopClock(page, 1000);
  const again = await tapAt(page, control);
  await hasEffect.waitFor();
  await page.clock.runFor(200);
  await again();
  await page.clock.resume();
}

/** Lets a page's writes take effect, but loses their answers until the returned function is called. */
export async function loseAnswers(page, url) {
  const lose = (route) => route.fetch().then(() => route.abort());
  await page.route(url, lose);
  return () => page.unroute(url, lose);
}

export async function inspect(page, name) {
  await assertAccessible(page);
  await screenshot(page, `rush-${name}`);
}
