package rush

import (
	"fmt"
	"slices"
	"strconv"

	"hubbub/internal/sheet"
)

// An Upload is a spreadsheet to import.
type Upload struct {
	Data []byte
	sheet.Options
	// DryRun checks the file and stores nothing.
	DryRun bool
}

func required(column sheet.Column, moreSpellings ...string) sheet.Column {
	column.Required, column.Spellings = true, slices.Concat(column.Spellings, moreSpellings)
	return column
}

// warnCount adds a warning about a number of rows, unless there are none.
func warnCount(table *sheet.Table, code string, count int, format string) {
	if count > 0 {
		table.Warn(code, fmt.Sprintf(format, count), sheet.Values{"count": strconv.Itoa(count)})
	}
}
