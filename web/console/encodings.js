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
const CHARACTERS_SHOWN = 160;
const SAMPLE_BYTES = 8_000_000;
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
      h("pre", { class: "console-reading" }, rows.join("\n")),
      button(t("import.encoding.choose", { encoding: encodingName(encoding) }), () =>
        choose(encoding),
      ),
    ),
  );
  if (cards.length === 0) return null;
  const question = h("p", null, t("import.encoding.which"));
  return stack(question, h("ul", { class: "grid" }, cards));
}

/** A few rows in each encoding, once for each way that the file reads. @param {Uint8Array} bytes */
function readings(bytes) {
  // A byte order mark settles the encoding, whatever is chosen.
  if (["239,187", "255,254", "254,255"].includes(bytes.subarray(0, 2).join())) return [];
  const wide = bytes.subarray(0, 1024).includes(0);
  const distinct = ENCODINGS.filter((encoding) => encoding.startsWith("utf-16") === wide)
    .map((encoding) => ({ encoding, rows: rowsBeyondAscii(bytes, encoding) }))
    .filter(({ rows }) => rows.length > 0 && !UNREADABLE.test(rows.slice(0, ROWS_SHOWN).join()))
    .filter((one, i, all) => all.findIndex((other) => firstDifference(one, other) < 0) === i);
  // Czech can look Western for many rows, so the later ones that tell two readings apart are shown too.
  const telling = distinct.flatMap((one) => distinct.map((other) => firstDifference(one, other)));
  return distinct.map(({ encoding, rows }) => ({
    encoding,
    rows: rows.filter((_, i) => i < ROWS_SHOWN || telling.includes(i)).map(shorten),
  }));
}

/** @param {{rows: string[]}} one @param {{rows: string[]}} other */
const firstDifference = (one, other) => one.rows.findIndex((row, i) => row !== other.rows[i]);

/** Long runs of ASCII go first, since they look the same in every encoding. @param {string} row */
const shorten = (row) =>
  row.replace(/([ -~]{15})[ -~]{5,}([ -~]{15})/g, "$1…$2").slice(0, CHARACTERS_SHOWN);

/** @param {Uint8Array} bytes @param {string} encoding */
const rowsBeyondAscii = (bytes, encoding) =>
  new TextDecoder(encoding)
    .decode(bytes.subarray(0, SAMPLE_BYTES), { stream: true }) // which may end inside a character
    .split(/[\r\n]+/)
    .filter((row) => /\P{ASCII}/u.test(row));
