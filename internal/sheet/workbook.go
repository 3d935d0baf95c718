package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

const (
	maxSheets        = 256
	maxSharedStrings = 4_000_000
	maxIndexBytes    = 16 << 20 // a part that is parsed whole: the lists of sheets and of styles
)

// parts are the files in a workbook, by lower-case path.
type parts map[string]*zip.File

// A workbook is an XLSX file. It is read here because excelize's row iterator hides a cell's type
// and format, which tell whether digits were lost, and ends without an error at damaged XML.
type workbook struct {
	sheets   []worksheet
	shared   []string
	formats  []numberFormat // by style
	from1904 bool
}

type worksheet struct {
	name   string
	hidden bool
	part   *zip.File
}

func openWorkbook(data []byte, options Options, table *Table) (source, error) {
	parts, err := unzip(data)
	if err != nil {
		return nil, err
	}
	book, err := parts.workbook()
	if err != nil {
		return nil, err
	}
	if options.Sheet == "" {
		return book.inferSheet(table)
	}
	for _, sheet := range book.sheets {
		if strings.EqualFold(sheet.name, options.Sheet) {
			return book.records(sheet, table.merge), nil
		}
	}
	return nil, ErrUnknownSheet.Saying("The workbook has no sheet named %q.", excerpt(options.Sheet))
}

func unzip(data []byte) (parts, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, ErrDamaged
	}
	found := parts{}
	// archive/zip refuses to give more than a file's declared size.
	room := uint64(MaxUnzippedBytes)
	for _, file := range archive.File {
		if file.UncompressedSize64 > room {
			return nil, ErrTooLarge.Saying("The workbook unzips to more than %d MB. Save the list alone, or as CSV.", MaxUnzippedBytes>>20)
		}
		room -= file.UncompressedSize64
		found[partKey(file.Name)] = file
	}
	return found, nil
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (p parts) workbook() (*workbook, error) {
	if p["xl/workbook.xml"] == nil {
		return nil, refuseOtherZip(p)
	}
	var index struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := parseWhole(p["xl/workbook.xml"], &index); err != nil {
		return nil, err
	}
	if len(index.Sheets) > maxSheets {
		return nil, ErrTooLarge.Saying("The workbook has more than %d sheets.", maxSheets)
	}
	byID, byType, err := p.links()
	if err != nil {
		return nil, err
	}
	book := &workbook{from1904: index.Properties.From1904}
	for _, sheet := range index.Sheets {
		part := byID[sheet.Link]
		if part == nil || slices.ContainsFunc(book.sheets, func(other worksheet) bool { return other.part == part }) {
			return nil, ErrDamaged
		}
		book.sheets = append(book.sheets, worksheet{name: sheet.Name, hidden: sheet.State != "" && sheet.State != "visible", part: part})
	}
	if book.formats, err = readFormats(byType["styles"]); err != nil {
		return nil, err
	}
	book.shared, err = readSharedStrings(byType["sharedStrings"])
	return book, err
}

// links finds the parts that the workbook refers to.
func (p parts) links() (byID, byType parts, err error) {
	var index struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := parseWhole(p["xl/_rels/workbook.xml.rels"], &index); err != nil {
		return nil, nil, err
	}
	byID, byType = parts{}, parts{}
	for _, link := range index.Links {
		target := link.Target
		if !path.IsAbs(target) {
			target = path.Join("xl", target)
		}
		byID[link.ID], byType[path.Base(link.Type)] = p[partKey(target)], p[partKey(target)]
	}
	return byID, byType, nil
}

func parseWhole(part *zip.File, into any) error {
	if part == nil {
		return ErrDamaged
	}
	if part.UncompressedSize64 > maxIndexBytes {
		return ErrTooLarge.Saying("The workbook has too much formatting. Save the list alone, or as CSV.")
	}
	content, err := part.Open()
	if err != nil {
		return ErrDamaged
	}
	defer content.Close()
	data, err := io.ReadAll(content)
	if err != nil || xml.Unmarshal(data, into) != nil {
		return ErrDamaged
	}
	return nil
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
		named, _ := table.headings.named(header)
		hasHeader := found > 0 && table.headings.missing(named) == absent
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
