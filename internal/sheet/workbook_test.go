package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// workbookOf has another library write the rows, on Sheet1, and lets a test change the file.
func workbookOf(t testing.TB, rows [][]any, change func(*excelize.File)) []byte {
	t.Helper()
	file := excelize.NewFile()
	for i, row := range rows {
		check(t, file.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	if change != nil {
		change(file)
	}
	var out bytes.Buffer
	check(t, file.Write(&out), file.Close())
	return out.Bytes()
}

func zipOf(t testing.TB, files map[string]string) []byte {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := w.CreateHeader(&zip.FileHeader{Name: name})
		check(t, err)
		_, err = io.WriteString(file, files[name])
		check(t, err)
	}
	check(t, w.Close())
	return out.Bytes()
}

// rawWorkbook puts XML under the heading "plate". The shared strings follow that heading's.
func rawWorkbook(t testing.TB, rows, shared string) []byte {
	t.Helper()
	return zipOf(t, rawParts(rows, shared))
}

func rawParts(rows, shared string) map[string]string {
	return map[string]string{
		"xl/workbook.xml": `<workbook xmlns="` + mainSchema + `" xmlns:r="` + linkSchema + `"><sheets><sheet name="S" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships xmlns="` + schemas + `package/2006/relationships">` +
			`<Relationship Id="a" Type="x/worksheet" Target="/xl/S.xml"/>` +
			`<Relationship Id="b" Type="x/sharedStrings" Target="strings.xml"/></Relationships>`,
		"xl/strings.xml": `<sst xmlns="` + mainSchema + `"><si><t>plate</t></si>` + shared + `</sst>`,
		"xl/s.xml":       `<x:worksheet><x:sheetData><x:row><x:c t="s"><x:v>0</x:v></x:c></x:row>` + rows + `</x:sheetData></x:worksheet>`,
	}
}

func TestLawfulWorkbooks(t *testing.T) {
	const declared = `<?xml version="1.0" encoding="GBK"?>`
	replace := func(parts map[string]string, pairs ...string) {
		for name, content := range parts {
			parts[name] = strings.NewReplacer(pairs...).Replace(content)
		}
	}
	for name, change := range map[string]func(parts map[string]string){
		"a workbook at another path": func(parts map[string]string) {
			parts["_rels/.rels"] = `<Relationships><Relationship Type="` + linkSchema + `/officeDocument" Target="/data/book.xml"/></Relationships>`
			for from, to := range map[string]string{
				"xl/workbook.xml": "data/book.xml", "xl/_rels/workbook.xml.rels": "data/_rels/book.xml.rels", "xl/strings.xml": "data/strings.xml",
			} {
				parts[to] = parts[from]
				delete(parts, from)
			}
		},
		"parts that declare another encoding": func(parts map[string]string) {
			for name, content := range parts {
				parts[name] = declared + string(encoded(t, "gbk", content))
			}
		},
		"a module of macros among the sheets": func(parts map[string]string) {
			replace(parts, "<sheets>", `<sheets><sheet name="Module1" state="veryHidden" r:id=""/>`)
		},
		"a control below a formatted last row": func(parts map[string]string) {
			replace(parts, "</x:sheetData>", `<row r="1048576"/></x:sheetData><controls><control><from><xdr:row>3</xdr:row></from></control></controls>`)
		},
		"a chart on a sheet of its own": func(parts map[string]string) {
			replace(parts, "<sheets>", `<sheets><sheet name="Chart" r:id="c"/>`,
				"</Relationships>", `<Relationship Id="c" Type="x/chartsheet" Target="chartsheets/sheet1.xml"/></Relationships>`)
			parts["xl/chartsheets/sheet1.xml"] = "<chartsheet/>"
		},
		"the strict form": func(parts map[string]string) {
			replace(parts, mainSchema, "http://purl.oclc.org/ooxml/spreadsheetml/main", linkSchema, "http://purl.oclc.org/ooxml/officeDocument/relationships")
		},
	} {
		parts := rawParts(`<row r="4"><c r="A4" t="s"><v>1</v></c></row><row/><row><c t="inlineStr"><is><t>京B2</t></is></c></row>`, `<si><t>京A1</t></si>`)
		change(parts)
		if got := outcome(zipOf(t, parts), plates, Options{}); got != "4:京A1 6:京B2" {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func TestAChangedByteIsNoticed(t *testing.T) {
	data := rawWorkbook(t, `<row><c t="s"><v>1</v></c></row>`, `<si><t>A12345</t></si>`)
	expect(t, data, plates, "2:A12345")
	expect(t, bytes.Replace(data, []byte("A12345"), []byte("A12845"), 1), plates, "!damaged_workbook")
}

func TestStoredCells(t *testing.T) {
	const shared = `<si><r><t>京A</t></r><r><rPr><b/></rPr><t>888</t></r><rPh><t>jing</t></rPh></si><si><t>A_x0000_1</t></si>`
	for cell, want := range map[string]string{
		`<c><v>18600001234</v></c>`:                              "2:18600001234",
		`<c t="n"><v>1.8600001234E+10</v></c>`:                   "2:18600001234",
		`<c><v>999999999999999</v></c>`:                          "2:999999999999999",
		`<c><v>1.1000000000000001</v></c>`:                       "2:1.1",
		`<c><v>1000000000000000</v></c>`:                         "!2:digits_lost",
		`<c><v>1.10101199001011E+17</v></c>`:                     "!2:digits_lost",
		`<c t="inlineStr"><is><t>1.10101E+17</t></is></c>`:       "!2:digits_lost",
		`<c t="inlineStr"><is><t>'0123</t></is></c>`:             "2:0123",
		`<c t="inlineStr"><v>70021</v><is><t>70021</t></is></c>`: "2:70021",
		`<c t="inlineStr"><is><t>70021</t></is><v>0</v></c>`:     "2:70021",
		`<c t="inlineStr"><v>70021</v></c>`:                      "2:70021",
		`<c t="s"><v>first</v></c>`:                              "!damaged_workbook",
		`<c t="s"><v>1</v></c>`:                                  "2:京A888",
		`<c t="s"><v>2</v></c>`:                                  "!2:control_character",
		`<c t="str"><f>"A"&amp;1</f><v>A1</v></c>`:               "2:A1",
		`<c t="str"><f>""</f><v></v></c>`:                        "!empty_sheet",
		`<c><f>1+1</f><v/></c>`:                                  "!2:uncomputed_formula",
		`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`:                  "!2:formula_error",
		`<c t="b"><v>1</v></c>`:                                  "2:TRUE",
		`<c t="d"><v>2027-01-12T00:00:00</v></c>`:                "!2:became_date",
		`<c><v>1</v></c><c r="XFD2" s="1"/>`:                     "2:1",
		`<c><v>1</v></c><c r="XFD2"><v>1</v></c>`:                "!sheet_too_large",
		`<c t="s"><v>3</v></c>`:                                  "!damaged_workbook",
		`<c><v>1</v></c><c r="A2"><v>2</v></c>`:                  "!damaged_workbook",
		`<c><v>1</v></c></row><row r="2"><c><v>2</v></c>`:        "!damaged_workbook",
		`<c><v>1</v></c></row><row><c><v>2 & 3</v></c>`:          "!damaged_workbook",
		`<c><v>1</v></c></row><row><c><v>2</v></c><unclosed>`:    "!damaged_workbook",
	} {
		if got := outcome(rawWorkbook(t, "<row>"+cell+"</row>", shared), plates, Options{}); got != want {
			t.Errorf("%s gives %q, want %q", cell, got, want)
		}
	}
}

func TestNumberFormats(t *testing.T) {
	for _, test := range []struct {
		format string
		value  float64
		want   string
	}{
		{"00000000000", 1012345678, "01012345678"},
		{`000\-0000\-0000`, 1012345678, "010-1234-5678"},
		{`"京A"00000;@`, 888, "京A00888"},
		{"00-00", 123456, "1234-56"},
		{"0_ ", 18600001234, "18600001234"},
		{"0.00E+00", 18600001234, "18600001234"},
		{"#,##0.00_);[Red](#,##0.00)", 18600001234, "18600001234"},
		{`General" days"`, 3, "3"},
		{`yyyy"年"m"月"d"日"`, 46447, "2027-03-01"},
		{"[$-409]m/d/yy h:mm AM/PM;@", 46447.4166666666, "2027-03-01 10:00:00"},
		{"h:mm", 0.5, "12:00:00"},
	} {
		expect(t, workbookOf(t, [][]any{{"name"}, {test.value}}, func(f *excelize.File) {
			style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &test.format})
			check(t, err, f.SetCellStyle("Sheet1", "A2", "A2", style))
		}), candidates, "2:"+test.want)
	}
}

func TestDateCellsInBothCalendars(t *testing.T) {
	moment := time.Date(2027, time.March, 1, 10, 0, 0, 0, time.UTC)
	for _, from1904 := range []bool{false, true} {
		expect(t, workbookOf(t, [][]any{{"plate", "release"}, {"A1"}}, func(f *excelize.File) {
			check(t, f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}), f.SetCellValue("Sheet1", "B2", moment))
		}), plates, "2:A1|2027-03-01 10:00:00")
	}
	expect(t, workbookOf(t, [][]any{{"plate"}, {moment}}, nil), plates, "!2:became_date")
}

func TestTheVisibleSheetWithAHeaderIsRead(t *testing.T) {
	data := workbookOf(t, [][]any{{"How to fill in this form"}}, func(f *excelize.File) {
		for _, name := range []string{"Old", "Empty", "March", "April"} {
			_, err := f.NewSheet(name)
			check(t, err)
			if name != "Empty" {
				check(t, f.SetSheetCol(name, "B2", &[]string{"name", "Ada of " + name}))
			}
		}
		check(t, f.SetSheetVisible("Old", false))
	})
	for sheet, want := range map[string]string{"": "3:Ada of March +other_sheets", "april": "3:Ada of April", "May": "!unknown_sheet"} {
		if got := outcome(data, candidates, Options{Sheet: sheet}); got != want {
			t.Errorf("sheet %q gives %q, want %q", sheet, got, want)
		}
	}
	if others := mustRead(t, data, candidates).notes[0].Values["others"]; others != "Sheet1, Old, April" {
		t.Errorf("the others are %q", others)
	}
}

func TestMergedCellsAndHiddenRows(t *testing.T) {
	rows := [][]any{{"Plates"}, {"note", "tier", "plate"}, {"x", "premium", "A1"}, {nil, nil, "A2"}, {nil, nil, "A3"}, {nil, nil, "A4"}}
	expect(t, workbookOf(t, rows, func(f *excelize.File) {
		check(t, f.MergeCell("Sheet1", "A1", "C1"), f.MergeCell("Sheet1", "A3", "A6"), f.MergeCell("Sheet1", "B3", "B5"),
			f.SetRowVisible("Sheet1", 4, false))
	}), plates, "3:A1|premium 4:A2|premium 5:A3|premium 6:A4| +title_rows +unknown_column +hidden_rows")
}

func TestOtherFormatsAreNamed(t *testing.T) {
	var locked bytes.Buffer
	check(t, excelize.NewFile().Write(&locked, excelize.Options{Password: "secret"}))
	whole := sample(t, "phone-numbers.xlsx")
	for says, data := range map[string][]byte{
		"password":     locked.Bytes(),
		"incomplete":   whole[:len(whole)-40],
		".xls,":        []byte(compoundFileMagic + "\x00\x00"),
		".ods":         zipOf(t, map[string]string{"content.xml": ""}),
		"Numbers":      zipOf(t, map[string]string{"Index/Document.iwa": ""}),
		".xlsb":        zipOf(t, map[string]string{"xl/workbook.bin": ""}),
		"ZIP":          zipOf(t, map[string]string{"list.csv": "name\nAda"}),
		"PDF":          []byte("%PDF-1.7\n"),
		"is an image":  []byte("\x89PNG\r\n\x1A\n\x00\x00\x00\rIHDR"),
		"an image.":    []byte("\x00\x00\x00\x18ftypheic"),
		"web page":     []byte("\uFEFF\n<html><table><tr><td>name"),
		"This is JSON": []byte(`[{"name":"Ada"}]`),
	} {
		if _, err := Read(data, candidates, Options{}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	expect(t, []byte("BMW Club\nID3 Club"), candidates, "1:BMW Club 2:ID3 Club +no_header")
}

func TestASmallWorkbookCannotStandForAVastOne(t *testing.T) {
	t.Parallel()
	var declared bytes.Buffer
	w := zip.NewWriter(&declared)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: MaxUnzippedBytes + 1})
	check(t, err, w.Close())
	expect(t, declared.Bytes(), plates, "!sheet_too_large")

	long := "<si><t>" + strings.Repeat("x", 30_000) + "</t></si>"
	expect(t, rawWorkbook(t, "<row"+strings.Repeat(` a=""`, maxTagBytes/4)+"/>", ""), plates, "!damaged_workbook")
	expect(t, rawWorkbook(t, "<row>"+strings.Repeat("<c/>", maxRowBytes/2)+"</row>", ""), plates, "!damaged_workbook")
	expect(t, rawWorkbook(t, strings.Repeat("<a>", maxDepth)+strings.Repeat("</a>", maxDepth), ""), plates, "!damaged_workbook")
	expect(t, rawWorkbook(t, strings.Repeat(`<row><c><v>1</v></c><c t="s"><v>1</v></c></row>`, maxTextBytes/30_000+1), long), plates, "!sheet_too_large")

	styled := rawParts("", "")
	styled["xl/workbook.xml"] = strings.Repeat("<a/>", maxIndexTags)
	expect(t, zipOf(t, styled), plates, "!sheet_too_large")
}
