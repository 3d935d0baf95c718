package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// The detector is slow, so it is shown only this much.
	sampleBytes = 64 << 10
	gbkLabel    = "gb18030" // a superset of GBK and GB2312
)

// The detector's answers that are taken, each from the confidence at which it is right. It gives a list
// of Chinese names 0.2 to 0.4 however long that is, and Western text 0.73 at most.
var leastConfidence = map[string]float64{
	gbkLabel: 0.2, "big5": 0.7, "windows-1252": 0.7, "utf-8": 0.7,
}

// Names that Windows users or the detector use, and that the web's list of labels lacks or reads too narrowly.
var encodingAliases = map[string]string{
	"gbk": gbkLabel, "gb2312": gbkLabel, "cp936": gbkLabel, "cp950": "big5", "cp932": "shift_jis", "cp949": "euc-kr",
	"utf-8-sig": "utf-8", "iso-8859-1": "windows-1252",
}

func encodingLabel(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	return cmp.Or(encodingAliases[name], name)
}

// decode turns bytes into text. Bytes that the encoding lacks become U+FFFD, which is refused by row.
func decode(data []byte, chosen string, table *Table) (text string, err error) {
	label := encodingLabel(chosen)
	if label == "" {
		if label, err = detect(data, table); err != nil {
			return "", err
		}
	}
	charset, err := htmlindex.Get(label)
	if err != nil {
		return "", ErrUnknownEncoding.Saying("The encoding %q is not known. Try utf-8, gbk, big5 or windows-1252.", excerpt(chosen))
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), data); err != nil {
		return "", ErrEncodingNeeded
	}
	return strings.TrimLeft(string(data), "\uFEFF"), nil
}

// detect names the encoding of a file, from the place where it leaves ASCII.
func detect(data []byte, table *Table) (string, error) {
	start := max(0, bytes.IndexFunc(data, beyondASCII)-1024) &^ 1  // even, for UTF-16
	detector := chardet.NewUniversalDetector(consts.CjkLangFilter) // or it takes Chinese names for Russian
	detector.Feed(data[start:min(len(data), start+sampleBytes)])
	found := detector.GetResult()
	label := encodingLabel(found.Charset)
	switch least, known := leastConfidence[label]; {
	case strings.HasPrefix(label, "utf-16"):
	case utf8.Valid(data): // which the detector takes for Western, if little of it is outside ASCII
		return "utf-8", nil
	case !known, found.Confidence < least, bytes.Contains(data, []byte{0}):
		return "", ErrEncodingNeeded
	}
	if found.Confidence < 1 && label != "utf-8" {
		table.detected = label
		table.Warn("encoding_inferred",
			fmt.Sprintf("The text was read as %s. If the preview looks wrong, choose another encoding.", strings.ToUpper(label)),
			Values{"encoding": label})
	}
	return label, nil
}

func beyondASCII(r rune) bool { return r >= utf8.RuneSelf }

// garbled has, for an encoding, what text in another looks like when it is read so.
var garbled = map[string]*regexp.Regexp{
	gbkLabel:       regexp.MustCompile(`[\p{Hiragana}\p{Katakana}\p{Cyrillic}\p{Bopomofo}\p{Co}]`),
	"windows-1252": regexp.MustCompile(`[[:^ascii:]]{3}|Ã[[:^ascii:]]|[¢-ª¬¯±-¶¸¹¼-¾ƒ†‡ˆ‰]\pL`),
}

// doubtsEncoding reports whether the rows speak against the detector. To it a list of GBK plates,
// which repeats one character, is confidently Big5 or Western.
func (t *Table) doubtsEncoding(headerRefused bool) bool {
	if t.detected == "" || strings.HasPrefix(t.detected, "utf-16") {
		return false
	}
	mayBeGBK, signs := t.detected != gbkLabel, garbled[t.detected]
	return mayBeGBK && headerRefused || slices.ContainsFunc(t.Rows, func(row Row) bool {
		return slices.ContainsFunc(t.headings.columns, func(column Column) bool {
			value := row.Get(column.Name)
			return strings.ContainsFunc(value, beyondASCII) && (mayBeGBK && column.Identifier || signs != nil && signs.MatchString(value))
		})
	})
}
