package sheet

import "slices"

const maxDetails = 40

// Details are columns that only say more about a row that the caller's columns name. Any number of
// them may mean the same. A last row with nothing else, such as a total, is skipped.
type Details struct {
	// Name gives the caller's name for what a heading holds, or "" to ignore its column.
	Name func(heading string) string
	// Remark picks the cells of ignored columns that the caller wants to see after all.
	Remark func(text string) bool
	// Key, if set, picks more of them: those that say what a row is about. Their column then does not count as ignored.
	Key func(text string) bool
}

// Details gives the row's text under each of the table's DetailHeadings.
func (r Row) Details() []string { return r.values[len(r.values)-len(r.table.DetailHeadings):] }

func (f *filler) findDetails() error {
	t, details := f.table, f.table.options.Details
	if details == nil {
		return nil
	}
	for position, heading := range f.layout.header.cells {
		if len(heading.text) > maxHeadingBytes || slices.Contains(f.layout.positions, position) {
			continue
		}
		if name := details.Name(heading.text); name != "" {
			f.columns, f.layout.positions = append(f.columns, Column{Name: name}), append(f.layout.positions, position)
			t.DetailHeadings = append(t.DetailHeadings, heading.text)
		}
	}
	if len(t.DetailHeadings) > maxDetails {
		return ErrTooLarge.Saying("The file has more than %d columns of amounts, statuses and the like.", maxDetails)
	}
	return nil
}

func (f *filler) remarks(r record) (remarks []string) {
	details := f.table.options.Details
	if details == nil {
		return nil
	}
	for position, c := range r.cells {
		if c.blank() || len(c.text) > MaxCellLength || slices.Contains(f.layout.positions, position) {
			continue
		}
		value := c.value(Column{})
		isKey := details.Key != nil && details.Key(value)
		if f.hasKeys[position] = f.hasKeys[position] || isKey; isKey || details.Remark(value) {
			remarks = append(remarks, value)
			f.textBytes += len(value)
		}
	}
	return remarks
}
