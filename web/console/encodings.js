/** Lets the organiser tell a file's encoding by how its rows look. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/action.js";
import { stack } from "../ui/parts.js";

/** Labels that both browsers and the server know, the likeliest first. */
export const ENCODINGS = [
  "utf-8",
  "gb18030",
  "big5",
  "windows-1252",
  "shift_jis",
  "euc-kr",
  "windows-1250",
  "windows-1251",
  "windows-1254",
  "windows-1257",
  "macintosh",
  "utf-16le",
  "utf-16be",
];

const ROWS_SHOWN = 3;
const CHARACTERS_SHOWN = 80;
const SAMPLE_BYTES = 16_384;
const BEYOND_ASCII = /\P{ASCII}/u;
const UNREADABLE = /[\uFFFD\p{Co}]|(?![\t\r\n])\p{Cc}/u;

/** @param {string} encoding */
export const encodingName = (encoding) => t(`encoding.${encoding}`);

/**
 * Offers each encoding in which the file is readable text.
 * @param {Uint8Array} bytes
 * @param {(encoding: string) => unknown} choose
 */
export function encodingChoices(bytes, choose) {
  const cards = readings(bytes).map(({ encoding, rows }) =>
    h(
      "li",
      { class: "card stack" },
      h("pre", { class: "console-reading" }, rows),
      button(t("import.encoding.choose", { encoding: encodingName(encoding) }), () =>
        choose(encoding),
      ),
    ),
  );
  if (cards.length === 0) return null;
  const question = h("p", null, t("import.encoding.which"));
  return stack(question, h("ul", { class: "grid" }, cards));
}

/** A few rows in each encoding, once for each way that they look. @param {Uint8Array} bytes */
function readings(bytes) {
  // A byte order mark settles the encoding, whatever is chosen.
  if (["239,187", "255,254", "254,255"].includes(bytes.subarray(0, 2).join())) return [];
  const wide = bytes.subarray(0, SAMPLE_BYTES).includes(0);
  const beyondAscii = bytes.findIndex((byte) => byte > 127);
  const start = wide ? 0 : bytes.lastIndexOf(10, Math.max(0, beyondAscii)) + 1;
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const readable = ENCODINGS.filter((encoding) => encoding.startsWith("utf-16") === wide)
    .map((encoding) => ({ encoding, rows: rowsBeyondAscii(sample, encoding) }))
    .filter(({ rows }) => rows.length > 0 && !UNREADABLE.test(rows.slice(0, ROWS_SHOWN).join()));
  const shown = rowsToShow(readable.map(({ rows }) => rows));
  return readable
    .map(({ encoding, rows }) => ({ encoding, rows: pick(rows, shown) }))
    .filter(({ rows }, i, all) => all.findIndex((other) => other.rows === rows) === i);
}

/** The first rows, and each later one that tells more readings apart: Czech can look Western for many rows.
 * @param {string[][]} readings */
function rowsToShow(readings) {
  /** @param {number[]} indexes */
  const looks = (indexes) => new Set(readings.map((rows) => pick(rows, indexes))).size;
  /** @type {number[]} */
  const shown = [];
  for (const i of readings[0]?.keys() ?? [])
    if (i < ROWS_SHOWN || looks([...shown, i]) > looks(shown)) shown.push(i);
  return shown;
}

/** @param {string[]} rows @param {number[]} indexes */
const pick = (rows, indexes) => indexes.map((i) => rows[i]).join("\n");

/** A long row is cut around its first such character. @param {Uint8Array} sample @param {string} encoding */
const rowsBeyondAscii = (sample, encoding) =>
  new TextDecoder(encoding)
    .decode(sample, { stream: true }) // the sample may end inside a character
    .split(/[\r\n]+/)
    .filter((row) => BEYOND_ASCII.test(row))
    .map((row) => row.slice(Math.max(0, row.search(BEYOND_ASCII) - CHARACTERS_SHOWN / 2)))
    .map((row) => row.slice(0, CHARACTERS_SHOWN));
