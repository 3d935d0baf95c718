/** Steps that the tests of the account pages share. */

export const untilAt = (page, path) => page.waitForURL((url) => url.pathname + url.search === path);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Fills in fields by their labels, and presses Enter in the last. */
export async function submit(page, fields) {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await page.keyboard.press("Enter");
}
