import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { newContest } from "../contest/contests.js";
import { useSite } from "../harness/index.js";

const site = useSite();
const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

test("the packed client installs, has types, and votes and follows from Node", async (t) => {
  const cwd = await mkdtemp(join(tmpdir(), "hubbub-client-"));
  t.after(() => rm(cwd, { recursive: true }));
  const run = (program, ...args) =>
    promisify(execFile)(program, args, { cwd }).then(
      ({ stdout }) => stdout.trim(),
      ({ stdout, stderr }) => assert.fail(stdout + stderr),
    );
  await writeFile(join(cwd, "package.json"), '{"type": "module"}');
  const archive = await run("npm", "pack", "--silent", inProject("web/sdk"));
  await run("npm", "install", "--offline", "--no-audit", `./${archive}`);
  await cp(inProject("e2e/site/testdata/program.js"), join(cwd, "program.js"));

  const strictly = ["--allowJs", "--checkJs", "--noEmit", "--strict", "--module", "nodenext"];
  await run(inProject("node_modules/.bin/tsc"), ...strictly, "program.js");

  const { id } = await newContest(site, { captcha: "pow", results: "hidden" });
  const call = `(await import("./program.js")).default("${site.url}", "${site.admin.token}", ${id})`;
  const flags = globalThis.WebSocket ? [] : ["--experimental-websocket"];
  const script = `console.log(JSON.stringify(await ${call})); process.exit();`;
  const printed = await run(process.execPath, ...flags, "--input-type=module", "-e", script);
  assert.deepEqual(JSON.parse(printed), {
    refusal: "already_voted",
    tallies: [2],
    total: 2,
    exported: true,
    status: "idle",
  });
});

test("the module and its types are at an address that any site may read", async () => {
  for (const name of ["hubbub.js", "hubbub.d.ts", "schema.d.ts"]) {
    const { status, headers } = await fetch(`${site.url}/sdk/${name}`);
    const seen = ["Access-Control-Allow-Origin", "Cache-Control"].map((it) => headers.get(it));
    assert.deepEqual([name, status, ...seen], [name, 200, "*", "no-cache"]);
  }
});
