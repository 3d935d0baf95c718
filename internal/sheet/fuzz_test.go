package sheet

import (
	"os"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"hubbub/internal/fault"
)

// checkRead holds for any file: it is refused in words, or its rows are in order and fit to store.
func checkRead(t *testing.T, data []byte) {
	t.Helper()
	for _, columns := range [][]Column{candidates, plates} {
		table, err := Read(data, columns, Options{})
		if err != nil {
			if _, ok := fault.As(err); !ok {
				t.Fatalf("not a refusal: %v", err)
			}
			continue
		}
		if len(table.Rows) == 0 && table.Err() == nil {
			t.Fatal("no rows and no refusal")
		}
		previous := 0
		for _, row := range table.Rows {
			all := strings.Join(row.values, " ")
			if row.Number <= previous || row.Get(columns[0].Name) == "" || !utf8.ValidString(all) || strings.Contains(all, "\x00") {
				t.Fatalf("row %d after %d: %q", row.Number, previous, row.values)
			}
			previous = row.Number
			row.Time("release", time.UTC)
		}
	}
}

func FuzzRead(f *testing.F) {
	files, err := os.ReadDir("testdata")
	check(f, err)
	for _, file := range files {
		if !file.IsDir() {
			f.Add(sample(f, file.Name()))
		}
	}
	f.Add([]byte("sep=;\nplate;release\n=\"01\";3/14/2027 1:00 PM\n'02;\"a\nb\""))
	f.Fuzz(checkRead)
}

// Changes to a ZIP file's bytes rarely get past its checksums, so this one changes the XML inside.
func FuzzWorksheet(f *testing.F) {
	f.Add(`<row r="3"><c r="A3" t="s"><v>1</v></c><c s="0"><f>1</f><v>1.5E3</v></c></row><mergeCell ref="A3:A4"/>`, `<si><r><t>A_x0041_</t></r></si>`)
	f.Fuzz(func(t *testing.T, rows, shared string) { checkRead(t, rawWorkbook(t, rows, shared)) })
}

func FuzzNumberFormat(f *testing.F) {
	f.Add(`"A"000\-00;@`, "1234")
	f.Add("[$-409]yyyy-mm-dd", "46447.5")
	f.Fuzz(func(t *testing.T, code, stored string) {
		if c := parseFormat(code).show(stored, false); c.text == "" && stored != "" {
			t.Errorf("%q in format %q is blank", stored, code)
		}
	})
}
