package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func export(t testing.TB, format Format, header []string, rows ...[]any) []byte {
	t.Helper()
	var out bytes.Buffer
	w := NewWriter(&out, format, header...)
	for _, row := range rows {
		check(t, w.Write(row...))
	}
	check(t, w.Close())
	return out.Bytes()
}

func opened(t *testing.T, data []byte) *excelize.File {
	t.Helper()
	file, err := excelize.OpenReader(bytes.NewReader(data))
	check(t, err)
	t.Cleanup(func() { check(t, file.Close()) })
	return file
}

var mixedRow = []any{"110101199001011234", -5, "=1+1", nil, time.Date(2027, time.March, 1, 10, 0, 0, 0, time.FixedZone("", 8*3600)), time.Time{}, int64(1e17)}

func TestCSVExport(t *testing.T) {
	got := export(t, CSV, []string{"id", "@n"}, mixedRow, []any{"a,\"b\"\nc", "\t+1", "x;-2", "1-12"})
	want := "\uFEFFid,'@n\r\n110101199001011234,-5,'=1+1,,2027-03-01T10:00:00+08:00,,100000000000000000\r\n" +
		"\"a,\"\"b\"\"\r\nc\",'+1,x;'-2,1-12\r\n"
	if string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestXLSXExportKeepsTextAsText(t *testing.T) {
	file := opened(t, export(t, XLSX, []string{"id"}, mixedRow))
	for reference, want := range map[string]struct {
		value string
		text  bool
	}{
		"A2": {"110101199001011234", true}, "B2": {"-5", false}, "C2": {"=1+1", true}, "D2": {"", false},
		"E2": {"2027-03-01T10:00:00+08:00", true}, "G2": {"100000000000000000", true},
	} {
		value, valueErr := file.GetCellValue("Sheet1", reference)
		kind, kindErr := file.GetCellType("Sheet1", reference)
		formula, formulaErr := file.GetCellFormula("Sheet1", reference)
		check(t, valueErr, kindErr, formulaErr)
		if value != want.value || (kind == excelize.CellTypeInlineString) != want.text || formula != "" {
			t.Errorf("%s is %q of type %d with formula %q", reference, value, kind, formula)
		}
	}
}

func TestALongExportContinuesOnAnotherSheet(t *testing.T) {
	var out bytes.Buffer
	w := newXLSXWriter(&out, []any{"n"}, 3)
	check(t, w.Write(1), w.Write(2), w.Write(3), w.Write(4), w.Close())
	file := opened(t, out.Bytes())
	var got []string
	for _, name := range file.GetSheetList() {
		rows, err := file.GetRows(name)
		check(t, err)
		got = append(got, fmt.Sprint(rows))
	}
	if want := []string{"[[n] [1] [2]]", "[[n] [3] [4]]"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnyTextIsExportedHarmlesslyAndReadBack(t *testing.T) {
	t.Parallel()
	pieces := strings.Split(`= + - @ ＝ ' " , ; 007 a 京 < & _x0041_ x0042_ ="1"`, " ")
	pieces = append(pieces, " ", "\t", "\n")
	random := rand.New(rand.NewPCG(1, 2))
	var texts []string
	var rows [][]any
	for range 3000 {
		text := ""
		for range random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		texts, rows = append(texts, trim(text)), append(rows, []any{"x", text})
	}
	startsFormula := regexp.MustCompile(`(?:,"?|[;\t\n])[ "]*[=+@＝-]`)
	for _, format := range []Format{CSV, XLSX} {
		got := column(mustRead(t, export(t, format, []string{"name", "job"}, rows...), candidates), "occupation")
		for i, text := range texts {
			if format == XLSX && quotedDigits.MatchString(text) {
				text = text[1:] // cannot be told from the apostrophe that people type before digits
			}
			if got[i] != text {
				t.Fatalf("%s: %q came back as %q", format, text, got[i])
			}
			// Commas inside the text are in quotes, where no spreadsheet splits.
			if field := "," + strings.ReplaceAll(guard(text), ",", "x"); startsFormula.MatchString(field) {
				t.Fatalf("%q is exported as %q", text, guard(text))
			}
		}
	}
}

func TestAnExportStreamsAndReportsABrokenConnection(t *testing.T) {
	for _, format := range []Format{CSV, XLSX} {
		reader, connection := io.Pipe()
		check(t, reader.Close())
		w := NewWriter(connection, format, "n")
		var err error
		for n := 0; err == nil && n < 100_000; n++ {
			err = w.Write(n)
		}
		if !errors.Is(err, io.ErrClosedPipe) || !errors.Is(w.Close(), io.ErrClosedPipe) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

// The time and the bytes for each row should be the same at every size.
func BenchmarkRead(b *testing.B) {
	for _, format := range []Format{CSV, XLSX} {
		for _, count := range []int{1000, 10_000, MaxRows} {
			rows := make([][]any, count)
			for i := range rows {
				rows[i] = []any{fmt.Sprintf("京A%05d", i), "normal", "2027-03-01 10:00"}
			}
			data := export(b, format, []string{"plate", "tier", "release"}, rows...)
			b.Run(fmt.Sprintf("%s/%d", format, count), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					mustRead(b, data, plates)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/row")
			})
		}
	}
}

func BenchmarkExport(b *testing.B) {
	for _, format := range []Format{CSV, XLSX} {
		b.Run(string(format), func(b *testing.B) {
			w := NewWriter(io.Discard, format, "id")
			for b.Loop() {
				_ = w.Write(mixedRow...)
			}
			check(b, w.Close())
		})
	}
}
