export default {
  "console.overview": "Overview",
  "console.events": "Events",
  "console.contests": "Contests",
  "console.rushes": "Rushes",
  "console.moderation": "Moderation",
  "console.reports": "Reports",
  "console.people": "People",
  "console.audit": "Audit log",
  "console.administration": "Admin",
  "console.tokens": "API tokens",
  "console.site": "Site",
  "console.title": "Title",
  "console.step.done": ", done",
  "console.state": "State",
  "console.all": "See all {count}",
  "console.new.contest": "New contest",
  "console.new.rush": "New rush",
  "console.none.contest":
    "A contest is a live vote. Import the candidates from a spreadsheet, publish it, and put the scoreboard on a screen.",
  "console.none.rush":
    "A rush releases plates, numbers or seats at a set time, one to a person. Import them from a spreadsheet and publish it.",
  "console.published": "Published. The link and its QR code are on the Dashboard tab.",
  "console.waiting": {
    one: "{count} reported post is waiting.",
    other: "{count} reported posts are waiting.",
  },
  "console.waiting.none": "No reported post is waiting.",
  "console.waiting.see": "See the reports",
  "console.viewers": {
    one: "{count} page is watching live",
    other: "{count} pages are watching live",
  },
  "schedule.title": "Schedule",
  "schedule.opens": "Opens",
  "schedule.opens.hint": "If empty, as soon as you publish it.",
  "schedule.closes": "Closes",
  "schedule.closes.hint": "If empty, when you close it.",
  "schedule.zone": "Time zone",
  "schedule.zone.hint": "Both times are in this zone.",
  "error.time_skipped": "The clocks in this zone skip that time. Choose another.",
  "error.closes_before_opening": "The close must come after the opening.",
  "error.invalid_value.title": "Give a short title, on one line.",
  "error.invalid_value.time_zone": "The server does not know this zone. Choose a nearby city.",
  "error.invalid_value.closes_at": "The close must come after the opening.",
  "error.not_published": "This is still a draft. Publish it first.",
  "error.closing_time_passed": "The closing time has passed. Change or clear it first.",
  "plot.empty": "Nothing to plot yet.",
  "plot.table": "Show as a table",
  "plot.time": "Time",
  "plot.latest": "These are the latest {count} rows.",
  "plot.summary": "From {start} to {end}. The peak is {peak}, at {time}.",
  "import.file": "Spreadsheet (CSV or XLSX)",
  "import.encoding": "Text encoding",
  "import.encoding.hint": "Change it if the preview is garbled.",
  "import.encoding.detect": "Detect it",
  "import.preview": "The first rows",
  "import.ready": {
    one: "{count} row is ready. Nothing is stored until you confirm.",
    other: "{count} rows are ready. Nothing is stored until you confirm.",
  },
  "import.confirm": { one: "Import {count} row", other: "Import {count} rows" },
  "import.done": { one: "Imported {count} row.", other: "Imported {count} rows." },
  "import.refused": "Nothing was stored.",
  "import.problems": "Problems in the file",
  "import.row": "Row",
  "import.problem": "Problem",
  "import.sheet": "Sheet of the workbook",
  "import.sheet.hint": "Type its name to read another.",
  "error.invalid_rows": "Mend these rows and choose the file again.",
  "error.empty_sheet": "The file has no rows to import.",
  "error.unsupported_format": "{message}",
  "error.sheet_too_large": "{message}",
  "error.encrypted_workbook": "The workbook has a password. Save a copy without one.",
  "error.damaged_workbook": "The workbook is damaged. Open it and save it again as XLSX or CSV.",
  "error.encoding_needed": "The text encoding cannot be detected. Choose it above.",
  "error.unknown_encoding": "That encoding is not known. Choose another.",
  "error.unknown_sheet": "The workbook has no sheet of that name.",
  "error.missing_column":
    "The “{column}” column is missing. Give it one of these headings: {spellings}.",
  "error.ambiguous_column":
    "Columns {first} and {second} could both be “{column}”. Rename or remove one.",
  "error.extra_cells":
    "The row has more cells than the header. Put quotation marks around text that contains the separator.",
  "error.unclosed_quote": "A cell opens with a quotation mark that is never closed.",
  "error.missing_value": "“{column}” is empty.",
  "error.cell_too_long": "“{column}” is too long. Shorten it.",
  "error.unreadable_text":
    "“{column}” has characters that cannot be read. Choose another encoding, or type them again.",
  "error.control_character":
    "“{column}” has a line break or an invisible character. Type it again.",
  "error.uncomputed_formula":
    "“{column}” is a formula without a result. Open the file in a spreadsheet and save it again.",
  "error.formula_error": "“{column}” is the formula error {value}.",
  "error.digits_lost":
    "“{column}” was rounded to {value}. Format the column as text and enter it again.",
  "error.became_date":
    "“{column}” was turned into the date {value}. Format the column as text and enter it again.",
  "error.invalid_time": "“{column}” is {value}, which is not a time. Write it as 2027-03-01 10:00.",
  "note.encoding_inferred":
    "The text was read as {encoding}. If the preview looks wrong, choose another encoding.",
  "note.unknown_column": "The column “{column}” was ignored.",
  "note.stand_in": "The column “{heading}” was read as “{column}”.",
  "note.unnamed_column": "Column {column} has no heading and was ignored.",
  "note.title_rows": "Row {row} is the header. The rows above it were skipped.",
  "note.no_header":
    "No header was found, so every row is data. The columns were read as: {columns}.",
  "note.other_sheets": "Only the sheet “{sheet}” was read. These were not: {others}.",
  "note.repeated_header": "Rows that repeat the header were skipped: {count}, from row {row}.",
  "note.hidden_rows": "Hidden or filtered rows were read too: {count}, from row {row}.",
  "note.multiline_cell":
    "Some cells run over several lines, which a stray quotation mark can cause: {count}, from row {row}.",
  "note.reformatted_value":
    "Some values look as if a spreadsheet made them numbers or dates: {count}, from row {row}.",
  "note.footer_rows":
    "Rows at the end with nothing to import were skipped: {count}, from row {row}.",
  "note.possible_footer": "Row {row} was read as data, but looks like a total or a note.",
  "note.day_first": "Dates in “{column}” were read with the day first.",
  "note.month_first": "Dates in “{column}” were read with the month first.",
  "column.name": "Name",
  "column.occupation": "Occupation",
  "column.photo": "Photo",
  "column.plate": "Plate",
  "column.tier": "Tier",

  "column.amount": "Amount",
  "column.credit": "Money in",
  "column.debit": "Money out",
  "column.direction": "In or out",
  "column.status": "Status",
  "column.type": "Type",
  "column.refunded": "Refunded",
  "column.original_reference": "Original reference",
  "error.reference_busy":
    "This reference is being recorded in another rush. Try again in a moment.",
  "error.unknown_status": "It is not known whether the status “{status}” means paid.",
  "error.invalid_amount": "“{value}” is not an amount. Write it as 1200.50.",
  "error.plate_sold": "{plate} was sold in “{title}”.",
  "note.left_out": "Rows that brought no money, and are left out: {count}.",
  "note.reversed_deposits":
    "These rows take back a deposit that is already recorded: {rows}. Check each hold, and cancel its sale if the money is gone.",
  "note.cancelled_sales": "Already recorded; that sale was cancelled. Rows: {rows}.",
  "note.resold_plates": "Plates that another rush has sold, and which are offered again: {count}.",
  "note.plates_held_elsewhere":
    "Plates that someone holds in another rush, and may yet buy there: {count}.",
  "note.similar_people":
    "People who will be added, although their ID differs from another’s only in spaces, dots or hyphens: {count}.",
  "note.release_times_moved":
    "Plates whose release time from the sheet now follows the new time zone: {count}.",
  "note.release_times_kept":
    "Plates that keep their moment of release, which is another time of day in the new time zone: {count}. Check the batches under Plates.",
  "note.release_times_skipped":
    "Plates whose release time is an hour off, since the clocks skip it in the new time zone: {count}.",
  "note.released_early":
    "Plates that have already appeared, though their time is still to come in the new time zone: {count}.",
  "note.released_before_opening":
    "Plates whose release time is before the opening, so that they are all on offer when it opens: {count}.",
  "note.released_after_close":
    "Plates whose release time is not before the close, so that nobody can claim them: {count}.",
  "note.tiers_kept":
    "Plates that keep the tier from their sheet, against the new pattern: {count}.",
  "note.holds_keep_deadlines":
    "Running holds, which keep their deadlines unless you extend them: {count}.",
  "note.cases_remain": "Holds that were already under review, and still need a decision: {count}.",
};
