import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path/posix";
import { test } from "node:test";

const WEB = new URL("../../web/", import.meta.url);
const scripts = readdirSync(WEB, { recursive: true }).filter((name) => name.endsWith(".js"));
const folders = scripts.filter((name) => name.endsWith("/words.en.js")).map(dirname);
const read = (name) => readFileSync(new URL(name, WEB), "utf8");

const words = {};
for (const folder of folders) {
  const load = async (language) =>
    (await import(new URL(`${folder}/words.${language}.js`, WEB))).default;
  words[folder] = { en: await load("en"), zh: await load("zh") };
}

/** English may spell out "one", so a plural is judged by its general form. */
const placeholders = (entry) => [...new Set((entry.other ?? entry).match(/\{\w+\}/g))].sort();

/** The keys that are certain to be loaded when a script runs. */
function keysFor(script) {
  const loaded = (folder) =>
    folder === "core" ||
    script.startsWith(`${folder}/`) ||
    (folder === "console" && script.includes("console/"));
  return folders.filter(loaded).flatMap((folder) => Object.keys(words[folder].en));
}

test("both languages have the same keys and placeholders", () => {
  assert(folders.includes("core"));
  for (const [folder, { en, zh }] of Object.entries(words)) {
    assert.deepEqual(Object.keys(zh).sort(), Object.keys(en).sort(), folder);
    for (const key of Object.keys(en)) {
      assert.deepEqual(placeholders(zh[key]), placeholders(en[key]), `${folder}: ${key}`);
      if (typeof en[key] !== "string")
        assert.deepEqual(Object.keys(en[key]), ["one", "other"], key);
    }
  }
});

test("each key in the source is loaded where it is used", () => {
  const missing = scripts.flatMap((script) => {
    const keys = keysFor(script);
    const source = read(script).replace(/\/\*.*?\*\//gs, "");
    // A key that is built at run time is checked as far as it is written.
    return [...source.matchAll(/\bt\(\s*(?:"([^"]+)"|`([^`$]+)\$)/g)]
      .filter(
        ([, whole, start]) => !keys.some((key) => (whole ? key === whole : key.startsWith(start))),
      )
      .map(([, whole, start]) => `${script}: ${whole ?? start}`);
  });
  assert.deepEqual(missing, []);
});
