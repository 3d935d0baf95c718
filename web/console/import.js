/** Imports a spreadsheet in two steps: a preview that stores nothing, then the confirmation. */
import { ApiError, newKey, post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { field } from "../ui/form.js";
import { button } from "../ui/press.js";
import { load } from "../ui/states.js";
import { table } from "../ui/table.js";

/**
 * @typedef {object} Result
 * @property {number} imported
 * @property {string[]} [warnings]
 * @property {import("../core/api.js").Note[]} [notes]
 * @property {string[]} [columns]
 * @property {(string[] | Record<string, string>)[]} [preview]
 */

const ENCODINGS = ["UTF-8", "GB18030", "Big5", "UTF-16LE", "UTF-16BE", "Windows-1252"];

/**
 * @param {object} options
 * @param {string} options.path Such as "/rushes/2/plates/import".
 * @param {string} options.hint Which columns the file should have.
 * @param {(result: Result) => unknown} options.onImported
 * @param {() => import("../core/api.js").Query} [options.query] More parameters, read at each request.
 */
export function importPanel({ path, hint, onImported, query }) {
  const accept = ".csv,.tsv,.txt,.xlsx";
  const picker = field({
    name: "",
    label: t("import.file"),
    type: "file",
    hint,
    accept,
    onchange: preview,
  });
  const encoding = field({
    name: "",
    label: t("import.encoding"),
    hint: t("import.encoding.hint"),
    options: [
      ["", t("import.encoding.detect")],
      ...ENCODINGS.map((name) => /** @type {[string, string]} */ ([name.toLowerCase(), name])),
    ],
    onchange: preview,
  });
  const input = /** @type {HTMLInputElement} */ (picker.control);
  const outcome = h("div", { class: "stack", "aria-live": "polite", tabindex: -1 });
  /** @type {Blob | undefined} */
  let file;

  // Browsers report no change when the same file is picked again, as it is once mended.
  input.addEventListener("click", () => {
    input.value = "";
    preview();
  });

  function preview() {
    file = input.files?.[0];
    fill(outcome);
    load(outcome, async () => {
      if (!file) return null;
      // A copy, so that what is confirmed is what was previewed even if the file is saved again.
      const copy = new Blob([await file.arrayBuffer()]);
      const chosen = encoding.control.value;
      /** @param {boolean} dry @param {string} [key] @returns {Promise<Result>} */
      const send = (dry, key) =>
        post(path, copy, { key, query: { ...query?.(), encoding: chosen, dry_run: dry || null } });
      return send(true).then((result) => offer(result, (key) => send(false, key)), refusal);
    });
  }

  /** @param {Result} result @param {(key: string) => Promise<Result>} store */
  function offer(result, store) {
    // One key for all presses: a second try after a lost answer imports nothing twice.
    const key = newKey();
    async function confirm() {
      try {
        const stored = await store(key);
        input.value = "";
        fill(
          outcome,
          h("p", { class: "callout good" }, t("import.done", { count: stored.imported })),
        );
        outcome.focus();
        await onImported(stored);
      } catch (error) {
        if (!(error instanceof ApiError && error.rows)) throw error;
        fill(outcome, refusal(error));
      }
    }
    const count = result.imported;
    return [
      h("p", { class: "callout info" }, t("import.ready", { count })),
      warnings(result).map((text) => h("p", { class: "callout warn" }, text)),
      sample(result),
      h(
        "div",
        { class: "row" },
        button(t("import.confirm", { count }), confirm, { class: "primary" }),
      ),
    ];
  }
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "console-import" }, picker, encoding),
    outcome,
  );
}

/** @param {Result} result */
const warnings = ({ notes, warnings }) =>
  notes?.map((note) => errorText(note, "note")) ?? warnings ?? [];

/** @param {Result} result */
function sample({ columns, preview }) {
  if (!columns || !preview?.length) return null;
  return table(
    t("import.preview"),
    columns.map((name, i) => ({
      label: errorText({ code: name, message: name }, "column"),
      cell: (/** @type {string[] | Record<string, string>} */ row) =>
        Array.isArray(row) ? row[i] : row[name],
    })),
    preview,
  );
}

/** @param {unknown} error */
function refusal(error) {
  if (!(error instanceof ApiError) || error.status < 400 || error.status >= 500) throw error;
  const summary = h("p", { class: "callout bad" }, errorText(error), " ", t("import.refused"));
  if (!error.rows?.length) return summary;
  return [
    summary,
    table(
      t("import.problems"),
      [
        { label: t("import.row"), cell: ({ row }) => row },
        { label: t("import.problem"), cell: (problem) => errorText(problem) },
      ],
      error.rows,
    ),
  ];
}
