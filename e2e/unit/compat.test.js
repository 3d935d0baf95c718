/** Reads the client for what the oldest browsers lack. It goes by names, so it cannot see options. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { compat, isLacking, lackingIn, SCRIPT_FEATURES } from "../harness/compat.js";

const WEB = new URL("../../web/", import.meta.url);
const COMMENTS = /\/\*.*?\*\/|(?<=^|\s)\/\/.*?$/gms;
const sources = (extension) =>
  readdirSync(WEB, { recursive: true })
    .filter((name) => name.endsWith(extension) && !name.includes("words."))
    .map((name) => [name, readFileSync(new URL(name, WEB), "utf8").replace(COMMENTS, "")]);
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

/** Scripts may use these, since web/fallbacks has them. */
const SUPPLIED = `at replaceChildren throwIfAborted showModal Intl.supportedValuesOf
  BroadcastChannel HTMLDialogElement :focus-visible`.split(/\s+/);
/** Scripts use these only after looking for them. */
const LOOKED_FOR = ["Intl.Segmenter", "SharedWorker", "requestFullscreen"];
/** Pages read well without these. esbuild rewrites `inset` and prefixes `mask` and `user-select`. */
const DISPENSABLE =
  `accent-color color-scheme container-type inset mask user-select page resize outline
  text-underline-offset text-wrap-style overscroll-behavior :focus-visible :has :backdrop :fullscreen
  :marker :selection :file-selector-button field-sizing overflow-anchor`.split(/\s+/);

const lacking = new Set();
const present = new Set();
for (const [name, feature] of SCRIPT_FEATURES) (isLacking(feature) ? lacking : present).add(name);
const membersOf = (names) => new Set([...names].map((name) => name.split(".")[1]));
const presentMembers = membersOf(present);
// A name that only an exotic interface has, such as `take`, is most likely one of ours.
const COMMON =
  /^(Abort|Array|String|Object|Promise|Map|Set|Element|Document|Node|HTML|Submit|Blob)/;
const lackingMembers = membersOf([...lacking].filter((name) => COMMON.test(name)));
const ownFunctions = matches(sources(".js").join(), /\bfunction (\w+)/g);
const lackingSelectors = lackingIn(compat.css.selectors);
const lackingProperties = lackingIn(compat.css.properties);

const unknownSelectors = (text) =>
  matches(text, /:([a-z-]+)/g)
    .filter((name) => lackingSelectors.includes(name))
    .map((name) => `:${name}`);

function faultsOfScript(source) {
  const code = source.replace(/"[^"\n]*"/g, '""');
  const selectors = matches(
    source,
    /\.(?:querySelector(?:All)?|matches|closest)\(\s*(".*?"|`.*?`)/g,
  );
  return [
    ...matches(code, /\b(?:new|instanceof) ([A-Z]\w+)/g).filter((name) => lacking.has(name)),
    ...matches(code, /(?<![.\w])([a-z]\w+)\(/g).filter(
      (name) => lacking.has(name) || lacking.has(`Window.${name}`),
    ),
    ...matches(code, /\b([A-Z]\w+\.\w+)/g).filter((name) => lacking.has(name)),
    ...matches(code, /\.(\w+)(?:\(| = )/g).filter(
      (name) =>
        lackingMembers.has(name) && !presentMembers.has(name) && !ownFunctions.includes(name),
    ),
    ...matches(code, /\b(inert|submitter)\b/g),
    ...selectors.flatMap(unknownSelectors),
  ].filter((name) => !SUPPLIED.includes(name) && !LOOKED_FOR.includes(name));
}

/** A sheet may use what it has an `@supports not` for. */
function faultsOfSheet(source) {
  const provided = matches(source, /@supports not (.*)/g).join();
  return [
    ...matches(source, /^\s+([a-z-]+):\s/gm).filter((name) => lackingProperties.includes(name)),
    ...matches(source, /^(.*[{,])$/gm).flatMap(unknownSelectors),
    ...matches(source, /\d(cq[a-z]+|[dsl]v[whib]|r?lh)\b/g),
    ...matches(source, /\b(color-mix|light-dark|(?:ok)?l(?:ab|ch)|round)\(/g),
    ...matches(source, /(@(?:container|layer|property|scope|starting-style))\b/g),
  ].filter((name) => !DISPENSABLE.includes(name) && !provided.includes(name));
}

const faultsIn = (extension, faultsOf) =>
  sources(extension).flatMap(([file, source]) =>
    [...new Set(faultsOf(source))].map((name) => `${file}: ${name}`),
  );

test("scripts use nothing that the oldest browsers lack and the fallbacks do not supply", () => {
  const sample = `a.toSorted(); structuredClone(a); AbortSignal.any(a); a.matches(":has(b)"); a.at(0);`;
  assert.deepEqual(faultsOfScript(sample).slice(0, 2), ["structuredClone", "AbortSignal.any"]);
  assert(["toSorted", ":has"].every((name) => faultsOfScript(sample).includes(name)));
  assert.deepEqual(faultsIn(".js", faultsOfScript), []);
});

test("style sheets need nothing that the oldest browsers lack", () => {
  const sample = ":is(a, b) {\n  padding-inline: 1dvh;\n  color: color-mix(a);\n}";
  assert.deepEqual(faultsOfSheet(sample), ["padding-inline", ":is", "dvh", "color-mix"]);
  assert.deepEqual(faultsIn(".css", faultsOfSheet), []);
});
