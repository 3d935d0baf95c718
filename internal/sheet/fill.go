package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hubbub/internal/fault"
)

// A workbook stores a repeated text once, so a small one can stand for a vast table.
const maxTextBytes = 2 * MaxBytes

var errTooMuchText = ErrTooLarge.Saying("The file holds more than %d MB of text.", maxTextBytes>>20)

// A filler turns a file's records into a table's rows.
type filler struct {
	table  *Table
	layout layout
	// columns are the caller's and then the details, one for each of the layout's positions.
	columns   []Column
	rows      int
	textBytes int
	// filled tells which positions hold anything below the header.
	filled [MaxColumns]bool
	// hasKeys tells which hold a cell that Details.Key picked.
	hasKeys [MaxColumns]bool
	// loose holds the latest rows that have nothing in the caller's columns, details aside. At the foot of a sheet
	// they are notes or a form's unused lines; above another row, they lack a value.
	loose                                           []record
	repeatedHeaders, hidden, multiline, reformatted occurrences
}

type occurrences struct{ first, count int }

func (o *occurrences) add(row int) {
	if o.count++; o.count == 1 {
		o.first = row
	}
}

func (t *Table) fill(records source) error {
	top, err := topOf(records)
	if err != nil {
		return err
	}
	if len(top) == 0 {
		return ErrEmpty
	}
	f := filler{table: t, columns: slices.Clone(t.headings.columns)}
	if f.layout, err = t.findLayout(top); err != nil {
		return err
	}
	if err := f.findDetails(); err != nil {
		return err
	}
	for i, position := range f.layout.positions {
		if position != absent {
			t.Columns, t.written = append(t.Columns, f.columns[i].Name), append(t.written, f.layout.header.at(position).text)
		}
	}
	for r, err := range records {
		if err == nil && r.number > f.layout.header.number {
			err = f.add(r)
		}
		if err != nil {
			return err
		}
	}
	if f.rows == 0 {
		return ErrEmpty
	}
	if f.rows == len(f.loose) {
		f.readLoose()
	}
	f.spreadMerges()
	f.warn()
	return f.checkSize()
}

func (f *filler) add(r record) error {
	if f.layout.isRepeatedHeader(r, f.table.headings) {
		f.repeatedHeaders.add(r.number)
		return nil
	}
	f.rows++
	for position, c := range r.cells {
		f.filled[position] = f.filled[position] || !c.blank()
	}
	if r.hidden {
		f.hidden.add(r.number)
	}
	named := f.layout.positions[:len(f.table.headings.columns)]
	if slices.ContainsFunc(named, func(position int) bool { return !r.at(position).blank() }) {
		f.readLoose()
		f.read(r)
	} else {
		f.loose = append(f.loose, f.layout.keep(r))
	}
	return f.checkSize()
}

// keep copies a record for later. Its cells are dropped if none is in the caller's columns.
func (l layout) keep(r record) record {
	part := record{number: r.number}
	if slices.ContainsFunc(l.positions, func(position int) bool { return !r.at(position).blank() }) {
		part.cells, part.width = slices.Clone(r.cells), r.width
	}
	return part
}

func (f *filler) readLoose() {
	for _, r := range f.loose {
		f.read(r)
	}
	f.loose = f.loose[:0]
}

func (f *filler) checkSize() error {
	if f.rows > MaxRows {
		return ErrTooLarge.Saying("The file has more than %d rows. Import it in parts.", MaxRows)
	}
	if f.textBytes > maxTextBytes {
		return errTooMuchText
	}
	return nil
}

// read adds a record's row to the table, or refuses what is wrong in it.
func (f *filler) read(r record) {
	if width := f.layout.header.width; width > 0 && len(r.cells) > width {
		f.table.Refuse(r.number, "extra_cells",
			"The row has more cells than the header. Put quotation marks around text that contains the separator.", nil)
		return
	}
	row := Row{Number: r.number, Remarks: f.remarks(r), table: f.table, values: make([]string, 0, len(f.table.Columns))}
	multiline := false
	for i, column := range f.columns {
		if f.layout.positions[i] == absent {
			continue
		}
		c := r.at(f.layout.positions[i])
		value := c.value(column)
		if code, message := c.problem(value, column); code != "" {
			row.problems = append(row.problems, fault.Row{
				Code: code, Message: fmt.Sprintf("The %s %s", column.Name, message), Values: Values{"column": column.Name, "value": excerpt(value)},
			})
		}
		if column.Identifier && c.kind == fieldCell && value == c.text && reformatted.MatchString(value) {
			f.reformatted.add(r.number)
		}
		multiline = multiline || strings.Contains(value, "\n")
		f.textBytes += len(value)
		row.values = append(row.values, value)
	}
	if multiline && r.width > 0 {
		f.multiline.add(r.number)
	}
	if f.table.options.CheckLater || row.Check() {
		f.table.Rows = append(f.table.Rows, row)
	}
}

var footer = regexp.MustCompile(`^(?i:(?:grand )?total|notes?)(?:$|:| \d)|^(?:合 *计|总 *计|共计|备注|注[:：]|说明[:：]|制表|填表)`)

func (f *filler) warn() {
	before := len(f.table.notes)
	for position, filled := range f.filled {
		heading := f.layout.header.at(position)
		letters := columnLetters(position)
		switch {
		case slices.Contains(f.layout.positions, position), f.hasKeys[position], len(f.table.notes)-before == maxIgnoredColumns:
		case !heading.blank():
			name := excerpt(heading.text)
			f.table.Warn("unknown_column", fmt.Sprintf("The column %q was ignored.", name), Values{"column": name})
		case filled:
			f.table.Warn("unnamed_column", fmt.Sprintf("Column %s has no heading and was ignored.", letters), Values{"column": letters})
		}
	}
	f.warnOf(f.repeatedHeaders, "repeated_header", "Rows that repeat the header were skipped")
	f.warnOf(f.hidden, "hidden_rows", "Hidden or filtered rows were read too")
	f.warnOf(f.multiline, "multiline_cell", "Some cells run over several lines, which a stray quotation mark can cause")
	f.warnOf(f.reformatted, "reformatted_value", "Some values look as if a spreadsheet made them numbers or dates")
	if len(f.loose) > 0 {
		f.warnOf(occurrences{f.loose[0].number, len(f.loose)}, "footer_rows", "The last rows have nothing in the columns that are read, and were skipped")
	}
	if rows := f.table.Rows; len(rows) > 1 && slices.ContainsFunc(rows[len(rows)-1].values, footer.MatchString) {
		row := strconv.Itoa(rows[len(rows)-1].Number)
		f.table.Warn("possible_footer", fmt.Sprintf("Row %s was read as data, but looks like a total or a note.", row), Values{"row": row})
	}
}

func (f *filler) warnOf(o occurrences, code NoteCode, what string) {
	if o.count > 0 {
		f.table.Warn(code, fmt.Sprintf("%s: %d in all, the first at row %d.", what, o.count, o.first),
			Values{"count": strconv.Itoa(o.count), "row": strconv.Itoa(o.first)})
	}
}
