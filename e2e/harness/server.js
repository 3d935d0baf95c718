import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Go leaves the binary alone when it is up to date. */
async function binary() {
  if (process.env.HUBBUB_BIN) return process.env.HUBBUB_BIN;
  await promisify(execFile)("go", ["build", "-o", "hubbub", "./cmd/hubbub"], { cwd: ROOT });
  return join(ROOT, "hubbub");
}

/** Runs `hubbub serve` or `hubbub demo` on a free port and an empty folder. */
export async function startServer(flags, command = "serve") {
  const program = await binary();
  const data = await mkdtemp(join(tmpdir(), "hubbub-e2e-"));
  // The demo makes a temporary folder of its own.
  const env = { ...process.env, HUBBUB_DATA: data, TMPDIR: data };
  const child = spawn(program, [command, "--listen", "127.0.0.1:0", ...flags], { env });
  const exited = once(child, "exit");
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);

  let output = "";
  child.stderr.on("data", (text) => {
    output += text;
  });
  const url = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      output += `${line}\n`;
      const listening = line.match(/^Hubbub is listening on (http:\/\/[\d.:]+)/);
      if (listening) resolve(listening[1]);
    });
    exited.then(() => reject(new Error(`hubbub did not start:\n${output}`)), reject);
  });

  async function stop() {
    process.off("exit", kill);
    kill();
    await exited;
    await rm(data, { recursive: true, force: true });
  }
  async function freeze(ms) {
    child.kill("SIGSTOP");
    await setTimeout(ms);
    child.kill("SIGCONT");
  }
  return { url, stop, freeze, output: () => output };
}
