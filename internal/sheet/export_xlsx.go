package sheet

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// The rows that one sheet holds. A longer export continues on another, under the same header.
const sheetRows = 1 << 20

const (
	schemas       = "http://schemas.openxmlformats.org/"
	mainSchema    = schemas + "spreadsheetml/2006/main"
	linkSchema    = schemas + "officeDocument/2006/relationships"
	partMediaType = "application/vnd.openxmlformats-officedocument.spreadsheetml."

	linksStart = `<Relationships xmlns="` + schemas + `package/2006/relationships">`
	rootLinks  = linksStart + `<Relationship Id="rId1" Type="` + linkSchema + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`

	sheetStart = xml.Header + `<worksheet xmlns="` + mainSchema + `"><sheetViews><sheetView workbookViewId="0">` +
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>` +
		`<sheetFormatPr defaultColWidth="24" defaultRowHeight="15"/><sheetData>`
	sheetEnd = `</sheetData></worksheet>`

	// Style 1 has the format "text", so that editing a cell does not make it a number or a formula.
	stylesPart = `<styleSheet xmlns="` + mainSchema + `">` +
		`<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>` +
		`<cellXfs count="2"><xf numFmtId="0" xfId="0"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`
)

// An xlsxWriter sends rows as they come; excelize would hold the whole file until the end.
type xlsxWriter struct {
	archive      *zip.Writer
	out          io.Writer
	row          bytes.Buffer
	header       []any
	rowsPerSheet int
	sheets, rows int
	err          error
}

func newXLSXWriter(w io.Writer, header []any, rowsPerSheet int) *xlsxWriter {
	x := &xlsxWriter{archive: zip.NewWriter(w), header: header, rowsPerSheet: rowsPerSheet}
	x.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	x.startSheet()
	return x
}

func (x *xlsxWriter) Write(cells ...any) error {
	if x.rows == x.rowsPerSheet {
		x.write(sheetEnd)
		x.startSheet()
	}
	x.writeRow(cells)
	return x.err
}

func (x *xlsxWriter) Close() error {
	x.write(sheetEnd)
	var sheets, links, types strings.Builder
	for n := 1; n <= x.sheets; n++ {
		fmt.Fprintf(&sheets, `<sheet name="Sheet%d" sheetId="%[1]d" r:id="rId%[1]d"/>`, n)
		fmt.Fprintf(&links, `<Relationship Id="rId%d" Type="%s/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, n, linkSchema)
		fmt.Fprintf(&types, `<Override PartName="/xl/worksheets/sheet%d.xml" ContentType="%sworksheet+xml"/>`, n, partMediaType)
	}
	for _, part := range [][2]string{
		{"xl/styles.xml", stylesPart},
		{"xl/workbook.xml", `<workbook xmlns="` + mainSchema + `" xmlns:r="` + linkSchema + `">` +
			`<bookViews><workbookView/></bookViews><sheets>` + sheets.String() + `</sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", linksStart + links.String() +
			`<Relationship Id="rId0" Type="` + linkSchema + `/styles" Target="styles.xml"/></Relationships>`},
		{"_rels/.rels", rootLinks},
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + partMediaType + `sheet.main+xml"/>` +
			`<Override PartName="/xl/styles.xml" ContentType="` + partMediaType + `styles+xml"/>` + types.String() + `</Types>`},
	} {
		x.startPart(part[0])
		x.write(xml.Header + part[1])
	}
	if x.err != nil {
		return x.err
	}
	return x.archive.Close()
}

func (x *xlsxWriter) startSheet() {
	x.sheets++
	x.rows = 0
	x.startPart(fmt.Sprintf("xl/worksheets/sheet%d.xml", x.sheets))
	x.write(sheetStart)
	x.writeRow(x.header)
}

func (x *xlsxWriter) writeRow(cells []any) {
	x.rows++
	number := strconv.Itoa(x.rows)
	x.row.Reset()
	x.row.WriteString(`<row r="` + number + `">`)
	for position, value := range cells {
		text, numeric := exported(value)
		if text == "" {
			continue
		}
		x.row.WriteString(`<c r="` + columnLetters(position) + number)
		if numeric {
			x.row.WriteString(`"><v>` + text + `</v></c>`)
			continue
		}
		x.row.WriteString(`" s="1" t="inlineStr"><is><t xml:space="preserve">`)
		_ = xml.EscapeText(&x.row, []byte(escapeEscapes(text))) // a Buffer never fails
		x.row.WriteString(`</t></is></c>`)
	}
	x.row.WriteString(`</row>`)
	x.write(x.row.String())
}

var escapeLike = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)

// escapeEscapes keeps text such as _x0041_ from being read back as the letter A.
func escapeEscapes(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapeLike.ReplaceAllString(text, "_x005F_$1")
}

func (x *xlsxWriter) startPart(name string) {
	if x.err == nil {
		x.out, x.err = x.archive.Create(name)
	}
}

func (x *xlsxWriter) write(text string) {
	if x.err == nil {
		_, x.err = io.WriteString(x.out, text)
	}
}
