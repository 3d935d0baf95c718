package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	detectedBytes = 64 << 10 // the detector is slow
	minConfidence = 0.3
	gbkLabel      = "gb18030" // a superset of GBK and GB2312
)

// Names that programs use, and that the web's list of labels lacks or reads too narrowly.
var encodingAliases = map[string]string{
	"gbk": gbkLabel, "gb2312": gbkLabel, "cp936": gbkLabel, "cp950": "big5", "cp932": "shift_jis", "cp949": "euc-kr",
	"utf-8-sig": "utf-8",
}

// sureAnswers are the detector's answers that can be taken. The others are unsure at any confidence:
// Big5, Czech and Turkish names are Western to it, and GBK plates are Big5 or Korean.
var sureAnswers = map[string]string{
	consts.UTF8: "utf-8", consts.UTF8SIG: "utf-8", consts.UTF16Le: "utf-16le", consts.UTF16Be: "utf-16be", consts.GB2312: gbkLabel,
}

// decode turns bytes into text. Bytes that a stated encoding lacks become U+FFFD, which is refused by row.
func decode(data []byte, chosen string, table *Table) (string, error) {
	label, inferred := strings.ToLower(strings.TrimSpace(chosen)), false
	if label == "" {
		if label, inferred = detect(data); label == "" {
			return "", ErrEncodingNeeded
		}
	}
	charset, err := htmlindex.Get(cmp.Or(encodingAliases[label], label))
	if err != nil {
		return "", ErrUnknownEncoding.Saying("The encoding %q is not known. Try utf-8, gbk, big5 or windows-1252.", excerpt(chosen))
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), data)
	if err != nil || inferred && bytes.ContainsRune(data, utf8.RuneError) {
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
	label = sureAnswers[found.Charset]
	// With few characters outside ASCII, UTF-8 is Western to the detector.
	if label == "utf-8" || utf8.Valid(data) && !strings.HasPrefix(label, "utf-16") {
		return "utf-8", false
	}
	if found.Confidence < minConfidence {
		return "", false
	}
	return label, found.Confidence < 1
}
