import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, press, screenshot, useSite } from "../harness/index.js";
import { startServer } from "../harness/server.js";

const [original, restored] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "hubbub-e2e-")));

/** Makes two tokens on another site, and puts its backup where this file's site will start. */
async function tokensFromBackup() {
  const server = await startServer(["--data", original, "--admin-token", "before"]);
  const tokens = [];
  for (const name of ["Payments", "Leaked"]) {
    const headers = { Authorization: "Bearer before" };
    const request = { method: "POST", headers, body: JSON.stringify({ name }) };
    tokens.push(await (await fetch(`${server.url}/api/v1/tokens`, request)).json());
  }
  const program = process.env.HUBBUB_BIN ?? join(import.meta.dirname, "../../hubbub");
  execFileSync(program, ["backup", "--data", original, join(restored, "hubbub.db")]);
  await server.stop();
  return tokens;
}

const [payments] = await tokensFromBackup();
const site = useSite("--data", restored);
after(() => {
  for (const folder of [original, restored]) rmSync(folder, { recursive: true, force: true });
});

test("after a restore an admin confirms one token and revokes another", async (t) => {
  await assert.rejects(site.api("GET", "/accounts", undefined, payments), { status: 401 });
  const as = await site.user("tess", "admin");
  const page = await site.open(t, "/console/tokens", { as, size: "phone" });
  const row = (name) => page.getByRole("listitem").filter({ hasText: name });
  await page.getByText("restored from a backup").waitFor();
  await assertAccessible(page);
  await screenshot(page, "tokens-restored");
  await press(row("Payments"), "Confirm");
  await row("Payments").getByText("Not working").waitFor({ state: "detached" });
  await site.api("GET", "/accounts", undefined, payments);

  await press(row("Leaked"), "Revoke");
  await press(page.getByRole("dialog"), "Revoke");
  await page.getByText("restored from a backup").waitFor({ state: "detached" });
  await page.goto("/console/audit");
  await page.getByText("Revoked API token 2, “Leaked”").waitFor();
  await page.getByText("Confirmed API token 1, “Payments”").waitFor();
  await page.getByText("Restored the site from a backup").waitFor();
});
