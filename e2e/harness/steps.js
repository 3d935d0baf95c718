/** What a person does on any page. */

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
/** A button ignores a click while its last press is unanswered, even if a frame has shown the outcome. */
export const press = (scope, name) =>
  button(scope, name).locator(":scope:not([aria-busy=true])").click();
export const untilAt = (page, path) => page.waitForURL((url) => url.pathname + url.search === path);

/** A button that has just acted ignores a click, and Playwright may scroll it out from under its cover. */
export const untilSettled = (page) => page.locator(".tap-cover").waitFor({ state: "detached" });

/** Presses a button of the open dialog, and waits for the dialog to go. */
export async function agree(page, name) {
  await press(page.getByRole("dialog"), name);
  // It loses its role as it closes, but its text and fields can be found until it is removed.
  await page.locator("dialog").waitFor({ state: "detached" });
}

/** Fills in fields by their labels, and presses Enter in the last. */
export async function submit(page, fields) {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await page.keyboard.press("Enter");
}

/** A spreadsheet for a file input, from its lines. */
export const csv = (...lines) => ({
  name: "sheet.csv",
  mimeType: "text/csv",
  buffer: Buffer.from(lines.flat().join("\n")),
});

/** Moves a page's clock on, and stops it there. It is fixed first, or on a slow machine it could run past that moment. */
export async function stopClock(page, aheadMs = 0) {
  const now = await page.evaluate("Date.now()");
  await page.clock.setFixedTime(now);
  await page.clock.pauseAt(now + aheadMs);
  await page.clock.setSystemTime(now + aheadMs);
}
