package sheet

import (
	"regexp"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// A reading is plausible when the characters that it gives, outside ASCII, are ones that people use.
// Below this average the organiser is asked.
const leastPlausibility = 0.6

// Half of a two-byte character outweighs several good ones: it is how text of one byte a letter shows itself.
const halfCharacter = -4

// A rater scores the character at data[i] from 0 (nonsense) to 1 (everyday), and gives its size.
type rater func(data []byte, i int) (score float64, size int)

// The earlier reading wins a tie.
var readings = []struct {
	label string
	rate  rater
}{
	{gbkLabel, rateGBK},
	{utf8Label, rateUTF8}, // with a few broken bytes, whose rows are then named
	{"windows-1252", rateWestern},
	{"big5", rateBig5},
}

func plausibility(data []byte, rate rater) float64 {
	total, count := 0.0, 0.0
	for i := 0; i < len(data); {
		if data[i] < utf8.RuneSelf {
			i++
			continue
		}
		score, size := rate(data, i)
		total, count, i = total+score, count+1, i+size
	}
	return total / max(count, 1)
}

// The characters of two UTF-8 bytes that living languages use: Latin, Greek, Cyrillic, Armenian,
// Hebrew and Arabic letters, and common signs.
const everyday = `\x{A0}¡£¥§©«®°±µ·»¼-ſƏəƠơƯưǍ-ǜȘ-țʻʼΆ-ώЀ-џҐ-ғҚқҢңҮ-ұӘәӨөԱ-ևא-ת،-ە`

var (
	everydayRune = regexp.MustCompile(`^[` + everyday + `]`)
	// A word that starts outside ASCII and has a character that is not everyday.
	strangeWord = regexp.MustCompile(`(?:^|[^0-9A-Za-z[:^ascii:]])[[:^ascii:]]*[^[:ascii:]` + everyday + `]`)
)

// isGBKInDisguise spots GBK that happens to be valid UTF-8, as 鲁A12345 is ³A12345.
func isGBKInDisguise(data []byte) bool {
	for _, b := range data {
		if b >= 0xE0 { // starts a longer sequence, which is rarely an accident
			return false
		}
	}
	return plausibility(data, rateGBK) == 1 && strangeWord.Match(data)
}

func rateUTF8(data []byte, i int) (float64, int) {
	_, size := utf8.DecodeRune(data[i:])
	if size > 2 || size == 2 && everydayRune.Match(data[i:i+size]) {
		return 1, size
	}
	return 0, size
}

func rateGBK(data []byte, i int) (float64, int) {
	lead, trail := data[i], byteAt(data, i+1)
	switch {
	case within(trail, '0', '9') && byteAt(data, i+2) > 0x80 && within(byteAt(data, i+3), '0', '9'):
		return 1, 4
	case trail < 0x40:
		return halfCharacter, 1
	case isLetter(byteAt(data, i-1)) && isLetter(byteAt(data, i+2)): // inside a Latin word
		return 0.5, 2
	case trail >= 0xA1 && (within(lead, 0xB0, 0xD7) || within(lead, 0xA1, 0xA3) || lead == 0xA8):
		return 1, 2 // the common characters of GB2312, punctuation and accented vowels
	case trail >= 0xA1 && within(lead, 0xD8, 0xF7):
		return 0.8, 2
	case within(lead, 0xA1, 0xA7): // kana and unassigned codes, where Big5 has its commonest characters
		return 0.2, 2
	}
	return 0.5, 2
}

func rateBig5(data []byte, i int) (float64, int) {
	lead, trail := data[i], byteAt(data, i+1)
	switch {
	case !within(trail, 0x40, 0x7E) && trail < 0xA1:
		return halfCharacter, 1
	case within(lead, 0xA1, 0xC5):
		return 1, 2
	case within(lead, 0xC6, 0xF9):
		return 0.3, 2
	}
	return 0, 2
}

// rateWestern expects accented letters inside Latin words, and signs that stand alone.
func rateWestern(data []byte, i int) (float64, int) {
	r := charmap.Windows1252.DecodeByte(data[i])
	before, after := byteAt(data, i-1), byteAt(data, i+1)
	alone := before < utf8.RuneSelf && after < utf8.RuneSelf
	switch {
	case unicode.IsUpper(r) && within(before, 'a', 'z'), r == utf8.RuneError, unicode.IsControl(r):
		return 0, 1
	case alone, unicode.IsLetter(r) && r >= 'À' && (isLetter(before) || isLetter(after)):
		return 1, 1
	}
	return 0, 1
}

func byteAt(data []byte, i int) byte {
	if i < 0 || i >= len(data) {
		return 0
	}
	return data[i]
}

func within(b, low, high byte) bool { return low <= b && b <= high }

func isLetter(b byte) bool { return within(b|0x20, 'a', 'z') }
