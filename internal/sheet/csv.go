package sheet

import (
	"regexp"
	"strings"
)

// The earlier separator wins a tie. Those after the common ones need the evidence of a header.
var separators = []string{"\t", ";", ",", "|", "，"}

const commonSeparators = 3

var (
	separatorLine = regexp.MustCompile(`^(?i)"?sep=([^"\n])"?[,;\t]*\n`)
	codeFence     = regexp.MustCompile("^```\\w*\n")
	lineEnds      = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
)

func openText(data []byte, options Options, table *Table) (source, error) {
	text, err := decode(data, options.Encoding, table)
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

// splitText reads CSV. encoding/csv either refuses a quote inside a field (5" nails, ="0123") or,
// when lenient, lets an unclosed one swallow the rows after it.
func splitText(text, separator string) source {
	return func(yield func(record, error) bool) {
		s := splitter{rest: text, separator: separator}
		for number := 1; s.rest != ""; number++ {
			r, err := s.record(number)
			if err == nil && len(r.cells) == 0 {
				continue
			}
			if !yield(r, err) || err != nil {
				return
			}
		}
	}
}

type splitter struct{ rest, separator string }

func (s *splitter) record(number int) (record, error) {
	r := record{number: number}
	for more := true; more; r.width++ {
		field, closed := s.field()
		if !closed {
			return r, refuseRow(number, "unclosed_quote", `A cell opens with a quotation mark (") that is never closed.`, nil)
		}
		if err := r.put(r.width, cell{text: trim(field), kind: fieldCell}); err != nil {
			return r, err
		}
		s.rest, more = strings.CutPrefix(s.rest, s.separator)
	}
	s.rest = strings.TrimPrefix(s.rest, "\n")
	return r, nil
}

// field takes the text up to the next separator or line end that is outside quotes.
func (s *splitter) field() (text string, closed bool) {
	inside, quoted := strings.CutPrefix(s.skipSpaces(s.rest), `"`)
	if !quoted {
		return s.takeThrough(0), true
	}
	end := closingQuote(inside)
	if end < 0 {
		return "", false
	}
	if after := s.skipSpaces(inside[end+1:]); s.atBoundary(after) {
		s.rest = after
		return strings.ReplaceAll(inside[:end], `""`, `"`), true
	}
	// The quotes are part of the text, as in: "Night Owl" Grill. Around a line end or a separator,
	// the second is more likely the start of another cell.
	if strings.Contains(inside[:end], "\n") || strings.HasSuffix(strings.TrimRight(inside[:end], " "), s.separator) {
		return "", false
	}
	return s.takeThrough(len(s.rest) - len(inside) + end), true
}

// takeThrough takes the text up to the first boundary at or after an offset.
func (s *splitter) takeThrough(end int) string {
	for !s.atBoundary(s.rest[end:]) {
		end++
	}
	text := s.rest[:end]
	s.rest = s.rest[end:]
	return text
}

func (s *splitter) atBoundary(text string) bool {
	return text == "" || text[0] == '\n' || text[0] == s.separator[0] && strings.HasPrefix(text, s.separator)
}

func (s *splitter) skipSpaces(text string) string {
	if s.separator == " " {
		return text
	}
	return strings.TrimLeft(text, " ")
}

// closingQuote finds the first quote that is not doubled, or gives -1.
func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i+1:], `"`) {
				return i
			}
			i++
		}
	}
	return -1
}
