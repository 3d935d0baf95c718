package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"hubbub/internal/fault"
)

// MaxListedProblems are listed, those of the lowest rows. The rest are counted.
const MaxListedProblems = 100

const (
	maxIgnoredColumns = 40 // later ones get no warning
	previewRows       = 10
)

// Values fill in the browser's own wording of a code.
type Values = map[string]string

// A Table is what was read from a file. It also collects problems and warnings, its caller's too.
type Table struct {
	// Columns names the caller's columns that the file has, in the caller's order, and then its details.
	Columns []string
	// DetailHeadings are the file's own, one for each of Row.Details.
	DetailHeadings []string
	// Rows are those in which Read found nothing wrong, or with CheckLater all.
	Rows []Row

	headings     headings
	options      Options
	written      []string          // the file's heading for each of the Columns
	standIns     map[string]string // their headings, by column
	merges       []merge
	dateOrders   map[string]dateOrder // by column, once inferred
	notes        []Note
	problems     []fault.Row
	problemCount int
}

// A Row is one row of data.
type Row struct {
	// Number is the one that a spreadsheet shows beside the row.
	Number int
	// Remarks are the cells of ignored columns that Details.Remark picked.
	Remarks  []string
	table    *Table
	values   []string
	problems []fault.Row
}

// A NoteCode names one warning. It is catalogued as a fault.Code is.
type NoteCode = string

// A Note is a warning that the browser can put in its own words.
type Note struct {
	Code    NoteCode `json:"code"`
	Message string   `json:"message"`
	Values  Values   `json:"values,omitempty"`
}

// A Result is the answer to an import, or to its preview.
type Result struct {
	Imported int `json:"imported"`
	// Warnings are the messages of the Notes.
	Warnings []string `json:"warnings"`
	Notes    []Note   `json:"notes"`
	Columns  []string `json:"columns"`
	// Preview holds the first rows, each with a value for each of the Columns.
	Preview [][]string `json:"preview"`
}

// Get gives the trimmed text under a column's name, or "" where the file lacks the column.
func (r Row) Get(column string) string {
	if i := slices.Index(r.table.Columns, column); i >= 0 {
		return r.values[i]
	}
	return ""
}

// Values gives the text under each of the table's Columns.
func (r Row) Values() []string { return r.values }

// WrittenHeading gives a column's heading as the file has it, with any remark such as a unit.
func (t *Table) WrittenHeading(column string) string {
	if i := slices.Index(t.Columns, column); i >= 0 {
		return t.written[i]
	}
	return ""
}

// First gives the row's first value that is not blank.
func (r Row) First() string { return cmp.Or(r.values...) }

// Check refuses the row for each of its bad cells, and reports whether it has none.
func (r Row) Check() bool {
	for _, p := range r.problems {
		r.table.Refuse(r.Number, p.Code, p.Message, p.Values)
	}
	return len(r.problems) == 0
}

// Warn adds a warning to the Result.
func (t *Table) Warn(code NoteCode, message string, values Values) {
	t.notes = append(t.notes, Note{Code: code, Message: message, Values: values})
}

// WarnCount adds a warning about a number of rows, unless there are none.
func (t *Table) WarnCount(code NoteCode, count int, format string) {
	if count > 0 {
		t.Warn(code, fmt.Sprintf(format, count), Values{"count": strconv.Itoa(count)})
	}
}

// Refuse records a problem with a row, which makes Err and Result fail. The message is a sentence
// that need not name the row.
func (t *Table) Refuse(row int, code fault.Code, message string, values Values) {
	t.problemCount++
	at, _ := slices.BinarySearchFunc(t.problems, row+1, func(p fault.Row, row int) int { return cmp.Compare(p.Row, row) })
	if at < MaxListedProblems {
		t.problems = slices.Insert(t.problems, at, fault.Row{Row: row, Code: code, Message: message, Values: values})
		t.problems = t.problems[:min(len(t.problems), MaxListedProblems)]
	}
}

// Err gives ErrRows with the problems so far, in the order of their rows, or nil if there are none.
func (t *Table) Err() error {
	if t.problemCount == 0 {
		return nil
	}
	message := fmt.Sprintf("Nothing was imported. Row %d: %s", t.problems[0].Row, t.problems[0].Message)
	if t.problemCount > 1 {
		message += fmt.Sprintf(" There are %d problems in all.", t.problemCount)
	}
	refusal := ErrRows.Saying("%s", message)
	refusal.Rows = slices.Clone(t.problems)
	return refusal
}

// Result gives the answer for importing every row, or Err. Call it before storing anything.
func (t *Table) Result() (Result, error) {
	if err := t.Err(); err != nil {
		return Result{}, err
	}
	result := Result{Imported: len(t.Rows), Warnings: []string{}, Notes: []Note{}, Columns: t.Columns, Preview: [][]string{}}
	for _, note := range t.notes {
		result.Warnings = append(result.Warnings, note.Message)
		result.Notes = append(result.Notes, note)
	}
	for _, row := range t.Rows[:min(len(t.Rows), previewRows)] {
		result.Preview = append(result.Preview, row.values)
	}
	return result, nil
}

// refuseRow is for a problem past which the file cannot be read.
func refuseRow(row int, code fault.Code, message string, values Values) error {
	var t Table
	t.Refuse(row, code, message, values)
	return t.Err()
}
