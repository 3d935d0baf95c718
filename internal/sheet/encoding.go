package sheet

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

const (
	utf8Label    = "utf-8"
	utf16LELabel = "utf-16le"
	utf16BELabel = "utf-16be"
	gbkLabel     = "gb18030" // a superset of GBK and GB2312
)

var byteOrderMarks = map[string]string{
	"\xEF\xBB\xBF":     utf8Label,
	"\xFF\xFE":         utf16LELabel,
	"\xFE\xFF":         utf16BELabel,
	"\x84\x31\x95\x33": gbkLabel,
}

// Names that Windows users know and the web's list of labels lacks.
var encodingAliases = map[string]string{
	"gbk": gbkLabel, "gb2312": gbkLabel, "cp936": gbkLabel, "cp950": "big5", "cp932": "shift_jis", "cp949": "euc-kr",
}

// decode turns bytes into text. Bytes that the encoding lacks become U+FFFD, which is refused by row.
func decode(data []byte, chosen string, table *Table) (string, error) {
	label := strings.ToLower(strings.TrimSpace(chosen))
	if alias, ok := encodingAliases[label]; ok {
		label = alias
	}
	for mark, declared := range byteOrderMarks {
		if bytes.HasPrefix(data, []byte(mark)) {
			label = declared
		}
	}
	if label == "" {
		if label = inferEncoding(data); label == "" {
			return "", ErrEncodingNeeded
		}
		if label != utf8Label {
			table.Warn("encoding_inferred",
				fmt.Sprintf("The text was read as %s. If the preview looks wrong, choose another encoding.", encodingTitle(label)),
				Values{"encoding": label})
		}
	}
	charset, err := htmlindex.Get(label)
	if err != nil {
		return "", ErrUnknownEncoding.Saying("The encoding %q is not known. Try utf-8, gbk, big5 or windows-1252.", excerpt(chosen))
	}
	text, err := charset.NewDecoder().Bytes(data)
	if err != nil {
		return "", ErrEncodingNeeded
	}
	return strings.TrimLeft(string(text), "\uFEFF"), nil
}

func encodingTitle(label string) string {
	if label == gbkLabel {
		return "GBK (GB18030)"
	}
	return strings.ToUpper(label)
}

// inferEncoding gives the label of the most plausible reading, or "" where none is plausible.
func inferEncoding(data []byte) string {
	if label := inferUTF16(data); label != "" {
		return label
	}
	if utf8.Valid(data) {
		if isGBKInDisguise(data) {
			return gbkLabel
		}
		return utf8Label
	}
	best, bestScore := "", leastPlausibility
	for _, reading := range readings {
		if score := plausibility(data, reading.rate); score > bestScore {
			best, bestScore = reading.label, score
		}
	}
	return best
}

// inferUTF16 looks for ASCII characters, line ends among them, that are paired with a zero byte.
func inferUTF16(data []byte) string {
	if len(data)%2 != 0 || bytes.IndexByte(data, 0) < 0 {
		return ""
	}
	// Chinese text has little ASCII. What is also valid UTF-8 needs more, or a stray NUL would pass.
	needed := len(data) / 100
	if utf8.Valid(data) {
		needed = len(data) / 6
	}
	best := ""
	for low, label := range []string{utf16LELabel, utf16BELabel} {
		ascii, lineEnds := 0, 0
		for i := 0; i < len(data); i += 2 {
			if b := data[i+low]; data[i+1-low] == 0 && b != 0 && b < utf8.RuneSelf {
				ascii++
				if b == '\n' || b == '\r' {
					lineEnds++
				}
			}
		}
		if ascii > needed && (lineEnds > 0 || !bytes.ContainsAny(data, "\r\n")) {
			best, needed = label, ascii
		}
	}
	return best
}
