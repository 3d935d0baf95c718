package event

import "hubbub/internal/sheet"

// An Import is a spreadsheet whose rows are to be added to an event.
type Import struct {
	File []byte
	sheet.Options
	// DryRun checks the file and stores nothing.
	DryRun bool
}

// An Export is a table that is ready to be written.
type Export struct {
	Header []string
	// Rows writes the rest, reading as it goes.
	Rows func(w sheet.Writer) error
}

// ExportInPages has a row for each item of a list, which it reads as EachInPages does.
func ExportInPages[T any](header []string, read func(last T) ([]T, error), cells func(T) []any) Export {
	return Export{Header: header, Rows: func(w sheet.Writer) error {
		return EachInPages(read, func(item T) error { return w.Write(cells(item)...) })
	}}
}

// YesOrNo is how an export spells a bool.
func YesOrNo(is bool) string {
	if is {
		return "yes"
	}
	return "no"
}
