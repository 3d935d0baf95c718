// Package search is the one way in which what people type is matched with names. Text is stored as a
// Key, what was typed becomes a Query, and the two meet in SQL or in memory.
//
// Keys are stored, so a change to how they are made needs a migration that makes them again.
package search

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Key is the form in which the fields of one row are searched. No word is found across two fields.
func Key(fields ...string) string {
	keys := make([]string, len(fields))
	for i, field := range fields {
		keys[i] = strings.Join(words(fold(field)), "")
	}
	return strings.Join(keys, "\n")
}

var (
	// These pass for apostrophes, though Unicode has them as letters, or as a space with an accent.
	apostrophes = strings.NewReplacer("´", "'", "`", "'", "｀", "'", "ʼ", "'", "ʻ", "'", "ʹ", "'", "ʾ", "'", "ʿ", "'", "′", "'", "″", `"`)
	// Unicode does not take these apart, as it does é.
	plainLetters = strings.NewReplacer(
		"ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "ŧ", "t", "ŋ", "n", "ə", "e", "æ", "ae", "œ", "oe", "þ", "th")
)

// fold drops case, width, accents and what cannot be seen.
func fold(text string) string {
	// Some letters have a case only once they are decomposed, and some decompose only once folded.
	text = norm.NFKD.String(cases.Fold().String(norm.NFKD.String(apostrophes.Replace(text))))
	text = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.In(r, unicode.Mn, unicode.Cf) || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
	return norm.NFC.String(plainLetters.Replace(text)) // Hangul goes back into syllables
}

// words splits folded text, and drops its punctuation unless it has nothing else.
func words(folded string) []string {
	bare := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return r
		case r == '\'' || r == '’' || r == '‘' || r == '.' || unicode.Is(unicode.Dash, r):
			return -1 // O'Brien, J.K. and 1-12 are one word each
		case unicode.IsPunct(r) && !strings.ContainsRune("#%&*@_", r):
			return ' '
		default:
			return r
		}
	}, folded)
	if found := strings.Fields(bare); len(found) > 0 {
		return found
	}
	return strings.Fields(folded)
}
