/** A post's text: the server's rule for it (internal/feed/text.go), and the links in it. */

export const MOST_CHARACTERS = 500;
const MOST_BYTES = 48 * MOST_CHARACTERS;
const VISIBLE = /[^\p{White_Space}\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/u;

// A browser without it counts code points, which errs on the short side.
const segmenter = Intl.Segmenter && new Intl.Segmenter();

/** What people see as single characters. @param {string} text */
export const characters = (text) =>
  segmenter ? Array.from(segmenter.segment(text), ({ segment }) => segment) : [...text];

/** The code with which the server would refuse a text, if any. @param {string} text */
export function refusal(text) {
  if (!VISIBLE.test(text)) return "post_blank";
  if (text.includes("\0")) return "post_not_text";
  if (characters(text).length > MOST_CHARACTERS) return "post_too_long";
  if (new TextEncoder().encode(text).length > MOST_BYTES) return "post_too_large";
}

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
