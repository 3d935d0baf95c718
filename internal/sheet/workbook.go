package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const maxSheets = 256

// A workbook is an XLSX file. It is all in memory, so there is nothing to close.
type workbook struct {
	file     *excelize.File
	sheets   []worksheet
	formats  []numberFormat // by style
	from1904 bool
}

type worksheet struct {
	name   string
	hidden bool
	part   *zip.File
}

func openWorkbook(data []byte, table *Table) (source, error) {
	book, err := readWorkbook(data)
	if err != nil {
		return nil, err
	}
	wanted := table.options.Sheet
	if wanted == "" {
		return book.inferSheet(table)
	}
	for _, sheet := range book.sheets {
		if strings.EqualFold(sheet.name, wanted) {
			return book.records(sheet, table.merge), nil
		}
	}
	return nil, ErrUnknownSheet.Saying("The workbook has no sheet named %q.", excerpt(wanted))
}

func readWorkbook(data []byte) (*workbook, error) {
	data, sheetParts, err := repack(data)
	if err != nil {
		return nil, err
	}
	// With both limits alike, excelize writes no temporary files.
	file, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxUnzippedBytes, UnzipXMLSizeLimit: MaxUnzippedBytes})
	if err != nil {
		return nil, ErrDamaged
	}
	if len(file.WorkBook.Sheets.Sheet) > maxSheets {
		return nil, ErrTooLarge.Saying("The workbook has more than %d sheets.", maxSheets)
	}
	book := &workbook{file: file, formats: numberFormats(file), from1904: file.WorkBook.WorkbookPr != nil && file.WorkBook.WorkbookPr.Date1904}
	for _, sheet := range file.WorkBook.Sheets.Sheet {
		if sheet.ID == "" { // a module of macros
			continue
		}
		part := sheetParts[sheet.ID]
		repeats := func(other worksheet) bool { return other.part == part || strings.EqualFold(other.name, sheet.Name) }
		if part == nil || slices.ContainsFunc(book.sheets, repeats) {
			return nil, ErrDamaged
		}
		book.sheets = append(book.sheets, worksheet{name: sheet.Name, hidden: sheet.State != "" && sheet.State != "visible", part: part})
	}
	return book, nil
}

// inferSheet takes the first visible sheet with a whole header or, failing that, the first with
// anything in it, and names the others.
func (b *workbook) inferSheet(table *Table) (source, error) {
	var filled []worksheet
	chosen, chosenHasHeader := absent, false
	for _, sheet := range b.sheets {
		top, err := topOf(b.records(sheet, func(string) {}))
		if len(top) == 0 && err == nil {
			continue
		}
		header, found := table.headings.findHeader(top)
		_, missing := table.headings.namedBy(header)
		hasHeader := found > 0 && missing == absent
		if !sheet.hidden && (chosen == absent || hasHeader && !chosenHasHeader) {
			chosen, chosenHasHeader = len(filled), hasHeader
		}
		filled = append(filled, sheet)
	}
	if chosen == absent {
		return nil, ErrEmpty.Saying("No visible sheet of the workbook has any rows.")
	}
	sheet := filled[chosen]
	var skipped []string
	for _, other := range slices.Delete(filled, chosen, chosen+1) {
		skipped = append(skipped, excerpt(other.name))
	}
	if len(skipped) > 0 {
		name, others := excerpt(sheet.name), strings.Join(skipped, ", ")
		table.Warn("other_sheets", fmt.Sprintf("Only the sheet %q was read. These were not: %s.", name, others),
			Values{"sheet": name, "others": others})
	}
	return b.records(sheet, table.merge), nil
}
