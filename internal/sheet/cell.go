package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"hubbub/internal/fault"
)

type cellKind uint8

const (
	textCell    cellKind = iota // text in a workbook
	fieldCell                   // anything in a CSV file
	numberCell                  // exact
	roundedCell                 // a number of more digits than a spreadsheet keeps
	dateCell
	uncomputedCell // a formula that was saved without its result
)

// A cell's text is trimmed.
type cell struct {
	text string
	kind cellKind
}

func (c cell) blank() bool { return c.text == "" && c.kind != uncomputedCell }

func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		// Pasting from a web page or a chat leaves zero-width spaces and direction marks.
		return unicode.IsSpace(r) || r > 0x2000 && strings.ContainsRune("\uFEFF\u200B\u200E\u200F\u202A\u202C\u202D\u2060", r)
	})
}

var (
	scientific   = regexp.MustCompile(`^\d(?:[.,]\d+[Ee]\+?|[Ee]\+)\d+$`)
	quotedDigits = regexp.MustCompile(`^'\d[\d -]*[Xx]?$`)
	// What a spreadsheet saves for a label that it took for a number or a date: 18600001234.00,
	// 18,600,001,234, an 18-digit number that it rounded, 12-Jan, 1月12日. A label may truly be so.
	reformatted = regexp.MustCompile(`^(?:\d{5,}\.0+|\d{1,3}(?:,\d{3})+|\d{15}0{3,}|\d\d?-[A-Z][a-z]{2}|\d\d?月\d\d?日)$`)
	errorValue  = regexp.MustCompile(`^#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC)!)$`)
)

// value takes off the marks with which people, and our exports, make a spreadsheet keep text as text.
func (c cell) value(column Column) string {
	if len(c.text) > MaxCellLength*utf8.UTFMax {
		return c.text
	}
	text := strings.ReplaceAll(c.text, "\u00A0", " ") // a space that a search would not find
	switch {
	case strings.HasPrefix(text, "'") && quotedDigits.MatchString(text):
		return text[1:]
	case c.kind != fieldCell:
		return text
	case len(text) > 2 && strings.HasPrefix(text, `="`) && strings.Index(text[2:], `"`) == len(text)-3:
		return trim(text[2 : len(text)-1])
	case column.Identifier && strings.HasPrefix(text, "'") && strings.Count(text, "'") == 1:
		return trim(text[1:])
	}
	return trim(unguard(text))
}

// problem gives a code and a message where a cell's value cannot be imported.
func (c cell) problem(value string, column Column) (code fault.Code, message string) {
	const retype = "Format the column as text and enter it again."
	switch {
	case c.kind == uncomputedCell:
		return "uncomputed_formula", "is a formula without a saved result. Open the file in a spreadsheet and save it again."
	case value == "" && column.Required:
		return "missing_value", "is empty."
	case len(value) > MaxCellLength && utf8.RuneCountInString(value) > MaxCellLength:
		return "cell_too_long", fmt.Sprintf("is longer than %d characters.", MaxCellLength)
	case strings.ContainsRune(value, utf8.RuneError):
		return "unreadable_text", "has characters that cannot be read. Choose another encoding, or type them again."
	case strings.ContainsFunc(value, isControl), column.Identifier && strings.ContainsAny(value, "\n\t"):
		return "control_character", "has a line break or an invisible control character. Type it again."
	case strings.HasPrefix(value, "#") && errorValue.MatchString(value):
		return "formula_error", fmt.Sprintf("is the formula error %s.", value)
	case column.Identifier && (c.kind == roundedCell || scientific.MatchString(value)):
		return "digits_lost", fmt.Sprintf("is %s: the spreadsheet has rounded it and lost digits. %s", value, retype)
	case column.Identifier && c.kind == dateCell:
		return "became_date", fmt.Sprintf("was turned into the date %s by the spreadsheet. %s", value, retype)
	}
	return "", ""
}

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// excerpt makes a user's text fit for a message.
func excerpt(text string) string {
	const maxRunes = 40
	var b strings.Builder
	count := 0
	for _, r := range text {
		if count++; count > maxRunes {
			return b.String() + "…"
		}
		if unicode.IsControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
