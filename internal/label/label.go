// Package label matches plates, phone numbers and seats however they are typed.
package label

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// separator stands, in an Identity, for whatever separated two digits.
const separator = "-"

// An Identity is the form in which two labels are the same or not: NFKC, in upper case, without
// spaces, invisible characters, hyphens and dots. Between two digits a separator counts, and is
// kept as a hyphen: seat 1-12 is not 11-2.
type Identity string

// Of gives a label's identity, which is empty if nothing in it counts.
func Of(text string) Identity {
	// Dropping a character can leave two that compose, and that can call for another case.
	for range 8 {
		folded := fold(text)
		if folded == text {
			break
		}
		text = folded
	}
	return Identity(text)
}

func fold(text string) string {
	var folded strings.Builder
	afterDigit, separated := false, false
	for _, r := range norm.NFKC.String(text) {
		switch {
		case isInvisible(r):
		case isSeparator(r):
			separated = true
		default:
			if separated && afterDigit && unicode.IsDigit(r) {
				folded.WriteString(separator)
			}
			folded.WriteRune(unicode.ToUpper(r))
			afterDigit, separated = unicode.IsDigit(r), false
		}
	}
	return folded.String()
}

func isInvisible(r rune) bool {
	if r <= unicode.MaxLatin1 {
		const softHyphen = 0xAD
		return r == softHyphen || unicode.IsControl(r) && !unicode.IsSpace(r)
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func isSeparator(r rune) bool {
	switch r {
	case '-', '.', '\u00B7', '\u2022', '\u2027', '\u30FB':
		return true
	default:
		return unicode.IsSpace(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Dash, r)
	}
}

// Bare is the identity without its separators.
func (id Identity) Bare() string { return strings.ReplaceAll(string(id), separator, "") }

// Fits reports whether one identity may be the other as someone typed it: with separators between
// digits added or left out, though not moved. 112 fits 1-12 and 11-2, which do not fit each other.
func (id Identity) Fits(other Identity) bool { return id.within(other) || other.within(id) }

// within reports whether an identity becomes another by gaining separators.
func (id Identity) within(other Identity) bool {
	rest := string(id)
	for i := range len(other) {
		if rest != "" && rest[0] == other[i] {
			rest = rest[1:]
		} else if other[i] != separator[0] {
			return false
		}
	}
	return rest == ""
}

var (
	superscript = regexp.MustCompile(`[¹²³\x{02B0}-\x{02B9}\x{2070}-\x{207F}]`)
	twoScripts  = regexp.MustCompile(`\p{Cyrillic}.*\p{Latin}|\p{Latin}.*\p{Cyrillic}`)
)

// LooksGarbled spots a plate that was saved as GBK and is valid UTF-8 too: 鲁A12345 then reads as
// ³A12345, and 豫A12345 begins with a Cyrillic letter.
func LooksGarbled(text string) bool {
	return superscript.MatchString(text) || twoScripts.MatchString(text)
}
