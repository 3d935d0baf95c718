package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	detectedBytes = 64 << 10  // the detector is slow
	gbkLabel      = "gb18030" // a superset of GBK and GB2312
)

// Names that programs or the detector use, and that the web's list of labels lacks or reads too narrowly.
var encodingAliases = map[string]string{
	"gbk": gbkLabel, "gb2312": gbkLabel, "cp936": gbkLabel, "cp950": "big5", "cp932": "shift_jis", "cp949": "euc-kr",
	"utf-8-sig": "utf-8", "iso-8859-1": "windows-1252",
}

func encodingLabel(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	return cmp.Or(encodingAliases[name], name)
}

const (
	notChinese = `[\p{Hiragana}\p{Katakana}\p{Cyrillic}\p{Bopomofo}\p{Co}]`
	notWestern = `[^\t\n\r -~À-ÏÑ-Üß-ïñ-ü‘’“”–…€£°·\xA0]|[[:^ascii:]]{3}|ø[áí]|[£ì]\pL|\pL(‘|–\pL|’a)`
)

// misread has the legacy encodings that are taken from the detector, and what other text looks like in each. Its
// confidence is no help: Big5 names are GBK to it, GBK plates Big5, and Turkish, Czech or Mac text is Western.
var misread = map[string]*regexp.Regexp{
	gbkLabel:       regexp.MustCompile(notChinese),
	"big5":         regexp.MustCompile(notChinese + `|\p{Han}[A-Z]`),
	"windows-1252": regexp.MustCompile(notWestern + `|[[:^ascii:]]{2}[A-Z]\W?[A-Z]*\d`),
}

// decode turns bytes into text. Bytes that the encoding lacks become U+FFFD, which is refused by row.
func decode(data []byte, chosen string, table *Table) (string, error) {
	label, inferred := encodingLabel(chosen), false
	if label == "" {
		if label, inferred = detect(data); label == "" {
			return "", ErrEncodingNeeded
		}
	}
	charset, err := htmlindex.Get(label)
	if err != nil {
		return "", ErrUnknownEncoding.Saying("The encoding %q is not known. Try utf-8, gbk, big5 or windows-1252.", excerpt(chosen))
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), data)
	if err != nil || inferred && misread[label] != nil && misread[label].Match(data) {
		return "", ErrEncodingNeeded
	}
	if inferred {
		table.Warn("encoding_inferred",
			fmt.Sprintf("The text was read as %s. If the preview looks wrong, choose another encoding.", strings.ToUpper(label)),
			Values{"encoding": label})
	}
	return strings.TrimLeft(string(data), "\uFEFF"), nil
}

// detect names a file's encoding, or none if the detector is unsure.
func detect(data []byte) (label string, inferred bool) {
	detector := chardet.NewUniversalDetector(consts.CjkLangFilter) // or it takes Chinese names for Russian
	detector.Feed(data[:min(len(data), detectedBytes)])
	found := detector.GetResult()
	switch label = encodingLabel(found.Charset); {
	case strings.HasPrefix(label, "utf-16"):
		return label, found.Confidence < 1
	case label == "utf-8", utf8.Valid(data): // which is Western to the detector, if little of it is outside ASCII
		return "utf-8", false
	case misread[label] != nil:
		return label, true
	}
	return "", false
}
