/** Imports a spreadsheet in two steps: a preview that stores nothing, then the confirmation. */

import { fill, h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { onNavigate } from "../core/router.js";
import { ApiError, post } from "../sdk/api.js";
import { button } from "../ui/action.js";
import { field } from "../ui/form.js";
import { callout, row, stack } from "../ui/parts.js";
import { loading } from "../ui/states.js";
import { view } from "../ui/view.js";
import { ENCODINGS, encodingChoices, encodingName } from "./encodings.js";
import { table } from "./table.js";

/** @import { Note, Query, RowProblem } from "../sdk/api.js" */

/**
 * @typedef {{file: Blob, bytes: Uint8Array, reading: Query}} Upload
 *
 * @callback Ask Offers to settle some of a file's problems. The answers become parameters of the import.
 * @param {RowProblem[]} problems
 * @param {Query} answered
 * @param {(answers: Query) => unknown} answer
 * @returns {Child}
 */

/** Problems that another encoding may cure. */
const MISREAD = ["encoding_needed", "garbled_plate", "unreadable_text"];

/**
 * @param {object} options
 * @param {string} options.path Such as "/rushes/2/plates/import".
 * @param {string} options.hint Which columns the file should have.
 * @param {(result: Api.ImportResult) => unknown} options.onImported
 * @param {() => Query} [options.query] More parameters, read at each request.
 * @param {Ask} [options.ask]
 * @param {(result: Api.ImportResult) => HTMLElement | false} [options.details] More to show of a preview.
 */
export function importPanel({ path, hint, onImported, query, ask, details }) {
  const { picker, encoding, sheet } = choices(hint, () => preview());
  const input = /** @type {HTMLInputElement} */ (picker.control);
  const outcome = h("div", { class: "stack", "aria-live": "polite", tabindex: -1 });

  // Browsers report no change when the same file is picked again, as it is once mended.
  input.addEventListener("click", () => {
    if (input.value) encoding.control.value = ""; // it was chosen for the last file
    input.value = sheet.control.value = "";
    sheet.hidden = true;
    preview();
  });

  const shown = new AbortController();
  onNavigate(() => shown.abort(), shown.signal);
  const previews = view(outcome, read, draw, shown.signal);

  /** They hold for one reading of one file. @type {Query} */
  let answered = {};

  /** @param {Query} [answers] @returns {Promise<void>} */
  function preview(answers = {}) {
    answered = answers;
    // The last file's button must not stay while this one is read.
    fill(outcome, loading());
    return previews.reload();
  }

  /** @param {Upload} upload @param {AbortSignal} signal @returns {Promise<Api.ImportResult>} */
  const send = ({ file, reading }, signal, dry_run = false) =>
    post(path, file, { query: { ...query?.(), ...reading, dry_run: dry_run || null }, signal });

  /** @param {AbortSignal} signal */
  async function read(signal) {
    const picked = input.files?.[0];
    if (!picked) return null;
    const reading = { encoding: encoding.control.value, sheet: sheet.control.value, ...answered };
    // A copy, so that what is confirmed is what was previewed even if the file is saved again.
    const bytes = new Uint8Array(await picked.arrayBuffer());
    const upload = { file: new Blob([bytes]), bytes, reading };
    return { upload, answer: await send(upload, signal, true).catch(faultOfFile) };
  }

  /** @param {{upload: Upload, answer: Api.ImportResult | ApiError} | null} previewed */
  function draw(previewed) {
    if (!previewed) return null;
    const { upload, answer } = previewed;
    if (answer instanceof ApiError) return refusal(answer, question, encodings(answer, upload));
    return offer(answer, (signal) => send(upload, signal).then(finish, refuse));
  }

  /** @param {ApiError} error @param {Upload} upload */
  const encodings = (error, { bytes }) =>
    [error, ...(error.rows ?? [])].some(({ code }) => MISREAD.includes(code)) &&
    encodingChoices(bytes, (chosen) => {
      encoding.control.value = chosen;
      outcome.focus();
      return preview();
    });

  /** @param {RowProblem[]} problems */
  const question = (problems) =>
    ask?.(problems, answered, (answers) => {
      outcome.focus();
      return preview(answers);
    });

  /** @param {Api.ImportResult} result @param {Run} store */
  function offer(result, store) {
    const { imported: count, notes, columns, preview: rows } = result;
    if (notes.some(({ code }) => code === "other_sheets")) sheet.hidden = false;
    const cells = columns.map((name, i) => ({
      label: columnName(name),
      cell: (/** @type {string[]} */ row) => row[i],
    }));
    if (count === 0) return [warnings(notes), details?.(result)];
    return [
      callout("info", t("import.ready", { count })),
      warnings(notes),
      table(t("import.preview"), cells, rows, { cards: false }),
      details?.(result),
      row(button(t("import.confirm", { count }), store, { class: "primary" })),
    ];
  }

  /** @param {Api.ImportResult} result */
  function finish(result) {
    input.value = encoding.control.value = "";
    const done = callout("good", t("import.done", { count: result.imported }));
    fill(outcome, done).focus();
    return onImported(result);
  }

  /** @param {unknown} error */
  const refuse = (error) => fill(outcome, refusal(faultOfFile(error), question)).focus();

  const fields = h("div", { class: "stack console-import" }, picker, encoding, sheet);
  return stack(fields, outcome);
}

/** The controls have no names, so that a form around them sends none of them.
 * @param {string} hint @param {() => unknown} onchange */
function choices(hint, onchange) {
  const common = { name: "", onchange };
  /** @type {[string, string][]} */
  const encodings = ENCODINGS.map((name) => [name, encodingName(name)]);
  const accept = ".csv,.tsv,.txt,.xlsx";
  const picker = field({ ...common, label: t("import.file"), type: "file", hint, accept });
  const encoding = field({
    ...common,
    label: t("import.encoding"),
    hint: t("import.encoding.hint"),
    options: [["", t("import.encoding.detect")], ...encodings],
  });
  const sheet = field({ ...common, label: t("import.sheet"), hint: t("import.sheet.hint") });
  sheet.hidden = true;
  return { picker, encoding, sheet };
}

/** @param {string} name */
const columnName = (name) => errorText({ code: name, message: name }, "column");

/** A row's problem names one of our columns; a warning names one of the file's, unless it has a `heading`.
 * @param {Note} note @param {"error" | "note"} family */
function wording(note, family) {
  const values = { ...note.values };
  if (values.column && (family === "error" || values.heading))
    values.column = columnName(values.column);
  return errorText({ ...note, field: "row", values }, family);
}

/** A failure that is not the file's is thrown on, to be tried again. @param {unknown} error */
function faultOfFile(error) {
  if (error instanceof ApiError && [409, 413, 422].includes(error.status)) return error;
  throw error;
}

/** A callout with an answer's notes, if it has any. @param {Note[]} notes */
export function warnings(notes) {
  const lines = notes.map((note) => h("p", null, wording(note, "note")));
  return lines.length > 0 && h("div", { class: "callout warn" }, lines);
}

/** What is wrong with the file.
 * @param {ApiError} error @param {(problems: RowProblem[]) => Child} question
 * @param {HTMLElement | null | false} [encodings] To choose from. */
function refusal(error, question, encodings) {
  const asked = error.rows && question(error.rows);
  const remedy = asked ? t("import.answer") : errorText(error);
  const summary = callout("bad", t("import.refused"), " ", remedy);
  if (!error.rows?.length) return [summary, encodings];
  return stack(
    summary,
    encodings,
    asked,
    table(
      t("import.problems"),
      [
        { label: t("import.row"), cell: ({ row }) => row },
        { label: t("import.problem"), cell: (problem) => wording(problem, "error") },
      ],
      error.rows,
    ),
  );
}
