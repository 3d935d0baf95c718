/** Marks up plain text: the web links in what people write, and what is to be typed in our own words. */
import { h } from "../core/dom.js";

const LONGEST_LINK = 48;

// These scripts put no space after a link, so they continue one only where a part of its path begins.
const UNSPACED = String.raw`[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}]`;
const SPACED_LETTER = String.raw`(?!${UNSPACED})[\p{L}\p{M}]`;
const HOST_PART = String.raw`(?:${SPACED_LETTER}|[\d_-])+`;
const WORD = String.raw`(?:(?=[\p{L}\p{M}])${UNSPACED})+`;
const PATH = String.raw`(?=[/?#])(?:[/=#_(]${WORD}|${SPACED_LETTER}|[\d_.~:/?#@!$&'()[\]*+,;=%-])+`;
const LINK = new RegExp(
  String.raw`\bhttps?://(?<host>${HOST_PART}(?:\.${HOST_PART})*)(?::\d+)?(?:${PATH})?`,
  "giu",
);
// A host with no "@" and no letter that looks like another leads where it appears to.
const PLAIN_HOST = /^[\w.-]+$/;

/** Leaves a sentence its closing marks, and a link its own brackets. @param {string} link */
function withoutPunctuation(link) {
  /** @param {string} mark */
  const count = (mark) => link.split(mark).length;
  /** @type {Record<string, number>} */
  const unopened = { ")": count(")") - count("("), "]": count("]") - count("[") };
  let end = link.length;
  while (".,:;!?'*".includes(link[end - 1]) || unopened[link[end - 1]]-- > 0) end--;
  return link.slice(0, end);
}

/**
 * Cuts a text into plain parts and web links.
 * @param {string} text
 * @returns {(string | {link: string})[]}
 */
export function splitLinks(text) {
  const parts = [];
  let taken = 0;
  for (const { 0: found, groups, index } of text.matchAll(LINK)) {
    if (!PLAIN_HOST.test(groups?.host ?? "")) continue;
    const link = withoutPunctuation(found);
    parts.push(text.slice(taken, index), { link });
    taken = index + link.length;
  }
  return [...parts, text.slice(taken)].filter(Boolean);
}

/** Only the path is ever shortened, so that the host always shows. @param {string} href */
function webLink(href) {
  const length = Math.max(LONGEST_LINK, href.split(/[/?#]/, 3).join("/").length + 1);
  const label = href.length > length ? `${href.slice(0, length)}…` : href;
  const rel = "nofollow ugc noopener noreferrer";
  return h("a", { href, title: href, dir: "ltr", target: "_blank", rel }, label);
}

/** A text as an element's children, with its links clickable. @param {string} text */
export const withLinks = (text) =>
  splitLinks(text).map((part) => (typeof part === "string" ? part : webLink(part.link)));

/** Sets what stands between backticks as something to type. @param {string} text */
export const withCode = (text) =>
  text.split("`").map((part, i) => (i % 2 ? h("code", { class: "typed" }, part) : part));
