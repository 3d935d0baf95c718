package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"
)

const (
	// The header is looked for in this many rows that are not blank.
	headerSearchRows = 30
	maxHeadingBytes  = 200
	absent           = -1
)

// headings finds the caller's columns by any of their spellings.
type headings struct {
	columns []Column
	byKey   map[string]int
}

func newHeadings(columns []Column) headings {
	h := headings{columns: columns, byKey: map[string]int{}}
	for i, column := range columns {
		for _, spelling := range append([]string{column.Name}, column.Spellings...) {
			h.byKey[headingKey(spelling)] = i
		}
		// A header is known by its required columns, so their stand-ins count as naming them.
		if column.Required {
			for _, standIn := range column.StandIns {
				h.byKey[headingKey(standIn)] = i
			}
		}
	}
	return h
}

// A remark that ends a heading, as in "Name (required)".
var remark = regexp.MustCompile(`\([^()]*\)\W*$`)

func headingKey(text string) string {
	if len(text) > maxHeadingBytes {
		return ""
	}
	if text = norm.NFKC.String(text); text == "#" {
		return text
	}
	if strings.Contains(text, "(") {
		text = remark.ReplaceAllString(text, "")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// columnOf gives the index of the column that a cell names, or absent.
func (h headings) columnOf(c cell) int {
	key := headingKey(c.text)
	// "Candidate #" is the candidate's number, and not their name.
	if i, ok := h.byKey[key+"number"]; ok && key != "" && strings.HasSuffix(trim(c.text), "#") {
		return i
	}
	if i, ok := h.byKey[key]; ok && key != "" {
		return i
	}
	return absent
}

// namedBy counts the columns that a record names, and gives the first required one that it does not, or absent.
func (h headings) namedBy(r record) (count, missing int) {
	named := map[int]bool{}
	for _, c := range r.cells {
		if i := h.columnOf(c); i != absent {
			named[i] = true
		}
	}
	for i, column := range h.columns {
		if column.Required && !named[i] {
			return len(named), i
		}
	}
	return len(named), absent
}

// findHeader gives the record that names the most columns, and how many. One that lacks a required
// column counts only above all other rows of several cells: lower down it is data, such as a job "Photo".
func (h headings) findHeader(top []record) (header record, found int) {
	complete, onlyTitlesAbove := false, true
	for _, r := range top {
		count, missing := h.namedBy(r)
		whole := count > 0 && missing == absent
		if whole && (!complete || count > found) || !complete && onlyTitlesAbove && count > found {
			header, found, complete = r, count, whole
		}
		onlyTitlesAbove = onlyTitlesAbove && len(r.cells) < 2
	}
	return header, found
}

// topOf gives the records in which a header may be.
func topOf(records source) ([]record, error) {
	var top []record
	for r, err := range records {
		if err != nil {
			return top, err
		}
		if top = append(top, r); len(top) == headerSearchRows {
			break
		}
	}
	return top, nil
}

// A layout says where the caller's columns are in a file.
type layout struct {
	header    record // zero in a file without one
	positions []int  // by column, or absent; then those of the details
}

func (t *Table) findLayout(top []record) (layout, error) {
	header, found := t.headings.findHeader(top)
	if found == 0 {
		return t.inferLayout(top)
	}
	if _, missing := t.headings.namedBy(header); missing != absent {
		return layout{}, missingColumn(header.number, t.headings.columns[missing])
	}
	if top[0].number < header.number {
		row := strconv.Itoa(header.number)
		t.Warn("title_rows", fmt.Sprintf("Row %s is the header. The rows above it were skipped.", row), Values{"row": row})
	}
	l := layout{header: header}
	for i := range t.headings.columns {
		position, err := t.headings.position(header, i)
		if err != nil {
			return layout{}, err
		}
		l.positions = append(l.positions, position)
		if heading := header.at(position); t.headings.columns[i].acceptsStandIn(heading) {
			t.noteStandIn(heading.text, t.headings.columns[i].Name)
		}
	}
	return l, nil
}

func (t *Table) noteStandIn(heading, column string) {
	t.standIns[column] = heading
	t.Warn("stand_in", fmt.Sprintf("The column %q was read as %q.", heading, column), Values{"heading": heading, "column": column})
}

// Heading names a column to whoever made the file, who would not know a stand-in by our name for it.
func (t *Table) Heading(column string) string { return cmp.Or(t.standIns[column], column) }

// position finds a column in the header. Of several headings for it, only its own name can win:
// beside "plate", "number" is a serial number.
func (h headings) position(header record, column int) (int, error) {
	name := h.columns[column].Name
	var all, exact, standIns []int
	for position, c := range header.cells {
		if h.columns[column].acceptsStandIn(c) {
			standIns = append(standIns, position)
		} else if h.columnOf(c) == column {
			all = append(all, position)
			if headingKey(c.text) == headingKey(name) {
				exact = append(exact, position)
			}
		}
	}
	if len(all) == 0 && h.columns[column].Required {
		all = standIns
	}
	switch {
	case len(all) == 0:
		return slices.IndexFunc(header.cells, h.columns[column].acceptsStandIn), nil
	case len(all) == 1:
		return all[0], nil
	case len(exact) == 1:
		return exact[0], nil
	}
	first, second := columnLetters(all[0]), columnLetters(all[1])
	return absent, refuseRow(header.number, "ambiguous_column",
		fmt.Sprintf("Columns %s and %s could both be %q. Rename or remove one.", first, second, name),
		Values{"column": name, "first": first, "second": second})
}

func (c Column) acceptsStandIn(heading cell) bool {
	return slices.ContainsFunc(c.StandIns, func(s string) bool { return headingKey(s) == headingKey(heading.text) })
}

func missingColumn(row int, column Column) error {
	spellings := strings.Join(append([]string{column.Name}, column.Spellings...), ", ")
	return refuseRow(row, "missing_column",
		fmt.Sprintf("There is no %q column. Give it a header row, with one of these headings: %s.", column.Name, spellings),
		Values{"column": column.Name, "spellings": spellings})
}

// isRepeatedHeader spots the header of a second page, or of a second list pasted under the first.
func (l layout) isRepeatedHeader(r record, h headings) bool {
	if l.header.number == 0 {
		return false
	}
	for i, position := range l.positions[:len(h.columns)] {
		if c := r.at(position); position != absent && h.columnOf(c) != i && !h.columns[i].acceptsStandIn(c) {
			return false
		}
	}
	return true
}

// columnLetters names a position as a spreadsheet does: A, B, … AA.
func columnLetters(position int) string {
	letters, _ := excelize.ColumnNumberToName(position + 1) // fails only past XFD
	return letters
}
