package sheet

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"
)

// A Format is a kind of export, spelled as its file extension.
type Format string

// The formats of an export.
const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
)

// ContentType gives the format's media type.
func (f Format) ContentType() string {
	if f == XLSX {
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	}
	return "text/csv; charset=utf-8"
}

// A Writer streams an export in constant memory.
type Writer interface {
	// Write adds a row. An int or int64 is a number, a time.Time is RFC 3339 text in its own zone,
	// nil and the zero time are blank, and anything else is text, which never becomes a formula.
	Write(cells ...any) error
	// Close completes the file. It leaves the underlying writer open.
	Close() error
}

// NewWriter starts an export with a header row. An error in writing that comes from Write or Close.
func NewWriter(w io.Writer, format Format, header ...string) Writer {
	cells := make([]any, len(header))
	for i, heading := range header {
		cells[i] = heading
	}
	if format == XLSX {
		return newXLSXWriter(w, cells, sheetRows)
	}
	return newCSVWriter(w, cells)
}

// A Decimal is a number such as 1200.50, or empty. Unlike other text, a spreadsheet can add it up.
type Decimal string

func exported(value any) (text string, number bool) {
	switch value := value.(type) {
	case nil:
		return "", false
	case string:
		return value, false
	case int, int64:
		text = fmt.Sprint(value)
		return text, len(text) <= exactDigits
	case Decimal:
		return string(value), value != "" && len(value) <= exactDigits
	case time.Time:
		if value.IsZero() {
			return "", false
		}
		return value.Format("2006-01-02T15:04:05.999Z07:00"), false
	}
	return fmt.Sprint(value), false
}

// A csvWriter's buffer keeps its first error, and gives it again for each row and at the end.
type csvWriter struct {
	out    *csv.Writer
	fields []string
}

func newCSVWriter(w io.Writer, header []any) *csvWriter {
	buffer := bufio.NewWriter(w) // encoding/csv takes it for its own
	// Without the mark, Excel reads the file in the computer's own code page.
	_, _ = buffer.WriteString("\uFEFF")
	c := &csvWriter{out: csv.NewWriter(buffer)}
	c.out.UseCRLF = true
	_ = c.Write(header...)
	return c
}

func (c *csvWriter) Write(cells ...any) error {
	c.fields = c.fields[:0]
	for _, value := range cells {
		text, number := exported(value)
		if !number {
			text = guard(text)
		}
		c.fields = append(c.fields, text)
	}
	return c.out.Write(c.fields)
}

func (c *csvWriter) Close() error {
	c.out.Flush()
	return c.out.Error()
}

// A formula can start wherever a spreadsheet may start a cell, which in much of Europe is after a
// semicolon. An apostrophe is guarded too, so that taking the guards off restores the text exactly.
const (
	cellBreaks    = ";\t\n"
	formulaSigns  = `=+@'＝＋－＠-`
	cellStart     = `(^|[` + cellBreaks + `])`
	formulaOpener = `([ "]*[` + formulaSigns + `])`
)

var (
	unguarded = regexp.MustCompile(cellStart + formulaOpener)
	guarded   = regexp.MustCompile(cellStart + `'` + formulaOpener)
)

// guard trims text and puts an apostrophe before whatever a spreadsheet could take for a formula.
func guard(text string) string {
	text = trim(text)
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	if strings.IndexAny(text, formulaSigns+`"`) != 0 && !strings.ContainsAny(text, cellBreaks) {
		return text
	}
	return unguarded.ReplaceAllString(text, "$1'$2")
}

func unguard(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	return guarded.ReplaceAllString(text, "$1$2")
}
