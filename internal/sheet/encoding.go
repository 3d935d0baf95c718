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

// Names that programs use, and that the web's list of labels lacks or reads too narrowly.
var encodingAliases = map[string]string{
	"gbk": gbkLabel, "gb2312": gbkLabel, "cp936": gbkLabel, "cp950": "big5", "cp932": "shift_jis", "cp949": "euc-kr",
	"utf-8-sig": "utf-8",
}

func encodingLabel(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	return cmp.Or(encodingAliases[name], name)
}

// The detector takes some lists of Big5 names for GBK, with full confidence. They then read as these.
var big5AsGBK = regexp.MustCompile(`[\p{Hiragana}\p{Katakana}\p{Cyrillic}\p{Bopomofo}\p{Co}]`)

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
	if err != nil || inferred && label == gbkLabel && big5AsGBK.Match(data) {
		return "", ErrEncodingNeeded
	}
	if inferred {
		table.Warn("encoding_inferred",
			fmt.Sprintf("The text was read as %s. If the preview looks wrong, choose another encoding.", strings.ToUpper(label)),
			Values{"encoding": label})
	}
	return strings.TrimLeft(string(data), "\uFEFF"), nil
}

// detect names a file's encoding, or none if the detector is below its own threshold. Its answers other than
// Unicode and GBK are unsure at any confidence: Turkish is Western to it, and GBK plates are Big5 or Korean.
func detect(data []byte) (label string, inferred bool) {
	detector := chardet.NewUniversalDetector(consts.CjkLangFilter) // or it takes Chinese names for Russian
	detector.Feed(data[:min(len(data), detectedBytes)])
	found := detector.GetResult()
	switch label = encodingLabel(found.Charset); {
	case strings.HasPrefix(label, "utf-16"):
		return label, found.Confidence < 1
	case label == "utf-8", utf8.Valid(data): // which is Western to the detector, if little of it is outside ASCII
		return "utf-8", false
	case label == gbkLabel:
		return label, true
	}
	return "", false
}
