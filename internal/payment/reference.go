// Package payment reads what other systems say about payments: their references, and the rows of
// their statements.
package payment

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// textMarks go before a value to keep a spreadsheet from taking it for a number. WeChat Pay writes the first.
const textMarks = "`'"

// Identity is the same for every way of writing one reference: case, width, spaces and invisible
// characters do not count, and all dashes are alike. It is empty if nothing else is left.
// Identities are stored, so a change here needs a migration.
func Identity(reference string) string {
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		case unicode.Is(unicode.Dash, r):
			return '-'
		default:
			return r
		}
	}, norm.NFKC.String(reference))
	return strings.TrimLeft(norm.NFKC.String(cases.Fold().String(visible)), textMarks)
}
