package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
)

// The earlier separator wins a tie. Those after the common ones need the evidence of a header.
var separators = []string{"\t", ";", ",", "|", "，"}

const (
	commonSeparators = 3
	maxLineBytes     = 1 << 20 // bounds the fields that encoding/csv holds at once
)

var (
	separatorLine = regexp.MustCompile(`^(?i)"?sep=([^"\n\x00\x{FFFD}])"?[,;\t]*\n`)
	codeFence     = regexp.MustCompile("^```\\w*\n")
	lineEnds      = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
)

func openText(data []byte, table *Table) (source, error) {
	text, err := decode(data, table.options.Encoding, table)
	if err != nil {
		return nil, err
	}
	text = lineEnds.Replace(strings.TrimSuffix(text, "\x1A")) // the end-of-file mark of DOS
	if fence := codeFence.FindString(text); fence != "" {     // copied from a chat
		text = strings.TrimSuffix(strings.TrimRight(text[len(fence)-1:], " \n"), "```")
	}
	// Excel hides its "sep=" line, so the line after it is row 1.
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		return splitText(text[len(match[0]):], match[1]), nil
	}
	return splitText(text, inferSeparator(text, table.headings)), nil
}

// inferSeparator takes the one that gives the best header or, failing that, splits most rows.
func inferSeparator(text string, headings headings) string {
	best, bestScore := ",", 0
	for i, separator := range separators {
		top, _ := topOf(splitText(text, separator)) // the rows before a fault are evidence enough
		// A header of one field speaks for no separator.
		score := 0
		if header, found := headings.findHeader(top); found > 0 && header.width > 1 {
			score = 1 + found
		} else if found == 0 && i < commonSeparators && mostlySplit(top) {
			score = 1
		}
		if score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

func mostlySplit(records []record) bool {
	split := 0
	for _, r := range records {
		if r.width > 1 {
			split++
		}
	}
	return 2*split > len(records)
}

// splitText numbers rows as a spreadsheet does: a blank line counts, and a cell of several lines counts once.
func splitText(text, separator string) source {
	return func(yield func(record, error) bool) {
		input := &io.LimitedReader{R: strings.NewReader(text)}
		reader := csv.NewReader(input)
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = []rune(separator)[0], -1, true
		reader.TrimLeadingSpace = !unicode.IsSpace(reader.Comma)
		typedField := regexp.MustCompile(fmt.Sprintf(`( *"(?:[^"]|"")*")?([^\x{%x}]*).?`, reader.Comma))
		for number := 1; ; number++ {
			input.N = maxLineBytes
			start := reader.InputOffset()
			fields, err := reader.Read()
			read := text[start:reader.InputOffset()]
			line := strings.TrimLeft(read, "\n")
			number += len(read) - len(line)
			switch {
			case input.N == 0 && errors.Is(err, csv.ErrQuote):
				err = unclosedQuote(number)
			case input.N == 0:
				err = ErrTooLarge.Saying("Row %d is longer than %d MB.", number, maxLineBytes>>20)
			case errors.Is(err, io.EOF):
				return
			case err != nil:
				fields, err = splitTyped(number, typedField.FindAllStringSubmatch(strings.TrimSuffix(line, "\n"), -1), separator)
			}
			r := record{number: number, width: len(fields)}
			for i := 0; i < len(fields) && err == nil; i++ {
				err = r.put(i, cell{text: trim(fields[i]), kind: fieldCell})
			}
			if (err != nil || len(r.cells) > 0) && !yield(r, err) || err != nil {
				return
			}
		}
	}
}

// splitTyped reads a row whose quotes are part of its text, as in 5" nails, ="0123" or "Night Owl" Grill.
// encoding/csv refuses those or, with LazyQuotes, lets one swallow the rows after it.
func splitTyped(number int, matches [][]string, separator string) (fields []string, err error) {
	for _, match := range matches {
		quoted, rest := strings.TrimLeft(match[1], " "), match[2]
		switch {
		case quoted != "" && trim(rest) == "":
			fields = append(fields, strings.ReplaceAll(quoted[1:len(quoted)-1], `""`, `"`))
		// After a line end or a separator, the second quote is more likely the start of another cell.
		case strings.HasPrefix(trim(rest), `"`), strings.Contains(quoted, "\n"), strings.HasSuffix(strings.TrimRight(quoted, `" `), separator):
			return nil, unclosedQuote(number)
		default:
			fields = append(fields, quoted+rest)
		}
	}
	return fields, nil
}

func unclosedQuote(row int) error {
	return refuseRow(row, "unclosed_quote", `A cell opens with a quotation mark (") that is never closed.`, nil)
}
