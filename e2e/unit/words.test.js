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
      // The server's own message is English, so Chinese must do without it.
      const expected = placeholders(en[key]).filter((name) => name !== "{message}");
      assert.deepEqual(placeholders(zh[key]), expected, `${folder}: ${key}`);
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

test("each kind of event has the words that the shared console asks of it", () => {
  const kinds = scripts.filter((name) => name.endsWith("/console/kind.js"));
  const asked = scripts
    .filter((name) => name.startsWith("console/event/"))
    .flatMap((script) => [
      ...read(script).matchAll(/\bt\(`\$\{(?:live\.)?kind\.name\}([^`$]+)([`$])/g),
    ]);
  assert(kinds.length > 1 && asked.length > 10);
  const missing = kinds.flatMap((script) => {
    const keys = keysFor(script);
    return asked
      .map(([, key, end]) => [script.split("/")[0] + key, end === "`"])
      .filter(([key, isWhole]) => !keys.some((it) => (isWhole ? it === key : it.startsWith(key))))
      .map(([key]) => key);
  });
  assert.deepEqual(missing, []);
});

test("every code that the server can send has words", () => {
  const { ErrorCode, NoteCode } = JSON.parse(read("../server/openapi/codes.json")).components
    .schemas;
  const known = folders.flatMap((folder) => Object.keys(words[folder].zh));
  const missing = [
    ...ErrorCode.enum.map((code) => `error.${code}`),
    ...NoteCode.enum.map((code) => `note.${code}`),
  ].filter((key) => !known.includes(key));
  assert.deepEqual(missing, []);
});
