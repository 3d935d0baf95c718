/** English and Simplified Chinese. Each folder has its own words.en.js and words.zh.js. */
import { importModule } from "./bundles.js";
import { choose, preference } from "./storage.js";

/**
 * @typedef {Record<string, string | {one: string, other: string}>} Words
 * @typedef {Record<string, string | number>} Values
 */

const isEnglishBrowser = /^en(-[A-Z]{2})?$/.test(navigator.language);
const ENGLISH = isEnglishBrowser ? navigator.language : "en";

export let language = /^zh/i.test(preference("lang") ?? navigator.language) ? "zh" : "en";
/** It changes with the language, so make no formatter at a module's top level. */
export let locale = language === "zh" ? "zh-CN" : ENGLISH;

/** @type {Words} */
const words = {};
/** @type {Set<string>} */
const folders = new Set();
let numbers = new Intl.NumberFormat(locale);

/** @param {string} folder @param {string} language @returns {Promise<Words>} */
const wordsOf = async (folder, language) =>
  (await importModule(`${folder}/words.${language}.js`)).default;

/** @param {string} folder Such as "rush" or "rush/console". */
export async function loadWords(folder) {
  folders.add(folder);
  Object.assign(words, await wordsOf(folder, language));
}

/** Changes to the other language. What is already drawn must be drawn again. */
export async function switchLanguage() {
  const other = language === "zh" ? "en" : "zh";
  Object.assign(words, ...(await Promise.all([...folders].map((name) => wordsOf(name, other)))));
  language = other;
  locale = language === "zh" ? "zh-CN" : ENGLISH;
  numbers = new Intl.NumberFormat(locale);
  choose("lang", language);
}

/** "12,345". @param {number} number */
export const formatNumber = (number) => numbers.format(number);

/**
 * The words for a key, with each `{name}` filled in. `count` picks the plural.
 * Numbers get their separators, so pass an id as a string.
 * @param {string} key
 * @param {Values} [values]
 */
export function t(key, values = {}) {
  const entry = words[key];
  if (entry === undefined) {
    console.error(`missing translation: ${key}`);
    return key;
  }
  const text = typeof entry === "string" ? entry : values.count === 1 ? entry.one : entry.other;
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

/**
 * Words a refusal by `error.CODE.FIELD` or `error.CODE`, or else by the server's own message.
 * @param {unknown} error A caught error, a frame's error, or an import's row or note.
 * @param {string} [family] The first part of the key.
 */
export function errorText(error, family = "error") {
  const { code, field, message, values } = Object(error);
  if (typeof code !== "string") return t("error.unexpected");
  const key = [`${family}.${code}.${field}`, `${family}.${code}`].find((key) => key in words);
  return key ? t(key, { message, ...values }) : String(message);
}
