/** What a person does on any page. */

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const press = (scope, name) => button(scope, name).click();
export const untilAt = (page, path) => page.waitForURL((url) => url.pathname + url.search === path);

/** Presses a button of the open dialog, and waits for the dialog to go. */
export async function agree(page, name) {
  await press(page.getByRole("dialog"), name);
  await page.getByRole("dialog").waitFor({ state: "detached" });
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
