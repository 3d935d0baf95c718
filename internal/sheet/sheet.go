// Package sheet reads the CSV and XLSX files that people really save, and writes exports that are
// safe to open. It knows no domain: a caller names its columns and adds its own checks.
//
//	table, err := sheet.Read(data, columns, options)
//	if err != nil { … }
//	for _, row := range table.Rows {
//		if seen[row.Get("plate")] { table.Refuse(row.Number, "repeated_plate", "…", nil) }
//	}
//	result, err := table.Result() // before anything is stored: one 422 for every bad row
package sheet

import (
	"iter"

	"hubbub/internal/fault"
)

// Limits on an imported file. Past one of them the file, or for MaxCellLength the row, is refused.
const (
	MaxBytes         = 32 << 20
	MaxUnzippedBytes = 128 << 20
	MaxRows          = 100_000
	MaxColumns       = 256
	MaxCellLength    = 2_000 // characters, in the columns that are read
)

// Refusals of a whole file. ErrRows alone carries a list of rows.
var (
	ErrRows            = fault.Invalid("invalid_rows", "Some rows cannot be imported.")
	ErrEmpty           = fault.Invalid("empty_sheet", "The file has no rows to import.")
	ErrFormat          = fault.Invalid("unsupported_format", "This is not a CSV or XLSX file.")
	ErrEncrypted       = fault.Invalid("encrypted_workbook", "The workbook is protected by a password. Save a copy without one.")
	ErrDamaged         = fault.Invalid("damaged_workbook", "The workbook is damaged or incomplete. Open it and save it again as XLSX or CSV.")
	ErrEncodingNeeded  = fault.Invalid("encoding_needed", "The text's encoding is not clear. Name it, as ?encoding=gbk, big5 or windows-1252, or save the file as XLSX or CSV UTF-8.")
	ErrUnknownEncoding = fault.Invalid("unknown_encoding", "That encoding is not known.")
	ErrUnknownSheet    = fault.Invalid("unknown_sheet", "The workbook has no sheet of that name.")
	ErrTooLarge        = fault.TooLarge("sheet_too_large", "The file is too large.")
)

// A Column is one that the caller wants. In a file without a header, columns come in the caller's order.
type Column struct {
	Name string
	// Spellings are other headings for it. Case, width, spaces and punctuation do not count.
	Spellings []string
	// StandIns are headings of something like it, which is read only if the column itself is absent.
	StandIns []string
	// Required columns must be in the file and filled in every row.
	Required bool
	// NeedsHeading keeps a column out of files without a header. Such columns come last.
	NeedsHeading bool
	// Identifier marks a label whose every digit matters, so that a value which a spreadsheet has
	// rounded, or turned into a date, is refused.
	Identifier bool
}

// Options settle what Read would otherwise infer.
type Options struct {
	// Encoding is a label such as "gbk", "big5" or "windows-1252". A byte order mark outranks it.
	Encoding string
	// Sheet names the sheet of a workbook to read.
	Sheet string
	// CheckLater keeps the rows with a bad cell, for a caller that leaves some rows out and calls
	// Row.Check on the rest.
	CheckLater bool
	// Details, if set, reads more of a file that has a header.
	Details *Details
}

// Read parses a CSV or XLSX file, told apart by content. Its errors are refusals of the whole file.
// Bad rows are left out of the Table and kept for Table.Result, so that the caller's own problems
// can join them in one answer.
func Read(data []byte, columns []Column, options Options) (*Table, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge.Saying("The file is larger than %d MB.", MaxBytes>>20)
	}
	if err := refuseOtherFormats(data); err != nil {
		return nil, err
	}
	read := openText
	if isZip(data) {
		read = openWorkbook
	}
	table := &Table{headings: newHeadings(columns), options: options, standIns: map[string]string{}, dateOrders: map[string]dateOrder{}}
	records, err := read(data, table)
	if err != nil {
		return nil, err
	}
	if err := table.fill(records); err != nil {
		return nil, err
	}
	return table, nil
}

// A source gives a file's rows that are not blank, from the top each time that it is ranged over.
type source = iter.Seq2[record, error]

// A record is a row as the file has it, without its trailing blank cells.
type record struct {
	number int
	cells  []cell
	// width counts the fields of a line of text, blank ones too. It is zero in a workbook.
	width  int
	hidden bool
}

func (r record) at(position int) cell {
	if position < 0 || position >= len(r.cells) {
		return cell{}
	}
	return r.cells[position]
}

// put sets a cell that is not blank, at a position past those already set.
func (r *record) put(position int, c cell) error {
	if c.blank() {
		return nil
	}
	if position >= MaxColumns {
		return ErrTooLarge.Saying("Row %d has more than %d columns.", r.number, MaxColumns)
	}
	r.cells = append(r.cells, make([]cell, position-len(r.cells))...)
	r.cells = append(r.cells, c)
	return nil
}
