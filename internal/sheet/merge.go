package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A merge is a cell that spans rows. The workbook stores its value in the first of them alone.
type merge struct{ position, firstRow, lastRow int }

// merge notes a range such as B2:B9.
func (t *Table) merge(cells string) {
	first, last, _ := strings.Cut(cells, ":")
	column, firstRow, err := excelize.CellNameToCoordinates(first)
	if _, lastRow, _ := excelize.CellNameToCoordinates(last); err == nil && lastRow > firstRow {
		t.merges = append(t.merges, merge{column - 1, firstRow, lastRow})
	}
}

// spreadMerges gives a merged cell's value to each row that shows it. A row that lacks a required
// value has been refused by then, which is better than importing one name twice.
func (f *filler) spreadMerges() {
	rows := f.table.Rows
	read := slices.DeleteFunc(slices.Clone(f.layout.positions), func(position int) bool { return position == absent })
	for _, m := range f.table.merges {
		column := slices.Index(read, m.position)
		first, found := slices.BinarySearchFunc(rows, m.firstRow, func(r Row, number int) int { return cmp.Compare(r.Number, number) })
		if column < 0 || !found {
			continue
		}
		value := rows[first].values[column]
		for _, row := range rows[first+1:] {
			if value == "" || row.Number > m.lastRow || row.values[column] != "" {
				break
			}
			row.values[column] = value
			f.textBytes += len(value)
		}
	}
	f.table.merges = nil
}
