package posting

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"hubbub/internal/fault"
)

// The browser has the same rule in web/ui/post-text.js. Both are tested against ../testdata/texts.json.
const (
	// MaxCharacters counts what people see as one: a family emoji, a letter with its accents, a CRLF.
	MaxCharacters = 500
	// MaxBytes stops a few characters from carrying endless accents. The longest emoji, a family of
	// four with skin tones, takes 41 bytes.
	MaxBytes = 48 * MaxCharacters
)

// The ways in which a post's text is refused.
var (
	ErrBlank    = fault.Invalid("post_blank", "A post needs at least one visible character.")
	ErrTooLong  = fault.Invalid("post_too_long", fmt.Sprintf("A post may have at most %d characters.", MaxCharacters))
	ErrTooLarge = fault.Invalid("post_too_large", fmt.Sprintf("A post may take at most %d bytes of UTF-8.", MaxBytes))
	ErrNotText  = fault.Invalid("post_not_text", "A post must be valid UTF-8, without NUL characters.")
)

// CheckText says why a text cannot be posted, if it cannot.
func CheckText(text string) error {
	if !strings.ContainsFunc(text, visible) {
		return ErrBlank
	}
	return CheckLength(text)
}

// CheckLength is CheckText for a text that may be blank.
func CheckLength(text string) error {
	switch {
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return ErrNotText
	case len(text) > MaxCharacters && Characters(text) > MaxCharacters:
		return ErrTooLong
	case len(text) > MaxBytes:
		return ErrTooLarge
	}
	return nil
}

// CheckField holds a text that comes with a post, such as a report's note, to the same length.
func CheckField(field, text string) error {
	if CheckLength(text) != nil {
		return fault.InvalidField(field, "must be text of at most %d characters", MaxCharacters)
	}
	return nil
}

// Characters counts a text's extended grapheme clusters.
func Characters(text string) (count int) {
	for clusters := graphemes.FromString(text); clusters.Next(); {
		count++
	}
	return count
}

func visible(r rune) bool {
	const brailleBlank = '\u2800'
	return r != brailleBlank && !unicode.In(r,
		unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}
