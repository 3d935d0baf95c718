package sheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"
)

func encoded(t *testing.T, label, text string) []byte {
	t.Helper()
	charset, err := htmlindex.Get(label)
	if err != nil {
		t.Fatal(err)
	}
	data, err := charset.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEncodingsAreInferred(t *testing.T) {
	for label, texts := range map[string][]string{
		"utf-8": {
			"plain", "Café\nMüller", "École", "B·123", "Room 20m²\n10³", "½ Price", "£5", "Иван\nОлег", "а123\nб456", "Νίκος",
			"Łukasz\nŞule", "דוד", "علي", "张三", "😀",
		},
		"gb18030": {
			"姓名\n张三", "鲁A12345", "豫A12345\n鲁B1234学", "郑伟", "粤A12345", "王喆\n李鑫\n张婷", "阿依·买买提", "卡拉OK厅", "𠮷田",
			"姓名,職業\n陳大文,廚師\n林志明,教師",
		},
		"big5":         {"姓名,職業\n陳大文,廚師\n林志明,教師", "王小明\n李美玲"},
		"windows-1252": {"Café Ñandú", "Müller\nGröße", "École\nÁngel", "Conceição\nAÇÃO", "O’Brien – “Bob” €5"},
		"utf-16le":     {"name\r\nAda", "姓名\r\n上海不夜城\r\n", "鲁A12345"},
		"utf-16be":     {"name\r\nAda", "姓名\n一上不一\n"},
	} {
		for _, text := range texts {
			if got := inferEncoding(encoded(t, label, text)); got != label {
				t.Errorf("%q in %s is taken for %q", text, label, got)
			}
		}
	}
}

func TestEveryProvinceAloneInGBK(t *testing.T) {
	for _, province := range "京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼使领" {
		plate := string(province) + "A12345"
		expect(t, encoded(t, "gbk", plate), plates, "1:"+plate+" +encoding_inferred +no_header")
	}
}

func TestAnImplausibleReadingIsAskedAndTheAnswerTaken(t *testing.T) {
	for label, name := range map[string]string{"shift_jis": "やまだ太郎", "windows-1251": "Мария Иванова"} {
		data := encoded(t, label, "name\n"+name)
		expect(t, data, candidates, "!encoding_needed")
		if got := outcome(data, candidates, Options{Encoding: label}); got != "2:"+name {
			t.Errorf("as %s: %q", label, got)
		}
	}
	for label, want := range map[string]string{
		"UTF-8": "2:³A1", " GBK": "2:鲁A1", "cp936": "2:鲁A1", "cp1252": "2:Â³A1", "klingon": "!unknown_encoding",
	} {
		if got := outcome([]byte("plate\n\xC2\xB3A1"), plates, Options{Encoding: label}); got != want {
			t.Errorf("as %s: %q, want %q", label, got, want)
		}
	}
}

func TestBrokenBytesAreRefusedByRow(t *testing.T) {
	expect(t, []byte("name\n老街面馆\n江南茶社\n茶\xE8\x89"), candidates, "!4:unreadable_text")
	expect(t, []byte("name\nA\x00\nBob\n"+"x\x00"), candidates, "!2:control_character !4:control_character")
}

func TestTheSameNamesInEveryForm(t *testing.T) {
	t.Parallel()
	var names []string
	rows := [][]any{{"姓名"}}
	for i := range 1200 {
		names = append(names, fmt.Sprintf("%c%c Café %d", []rune("赵钱孙李周吴郑王")[i%8], 0x4E00+i*13, i))
		rows = append(rows, []any{names[i]})
	}
	text := "姓名\r\n" + strings.Join(names, "\r\n")
	forms := map[string][]byte{"xlsx": workbookOf(t, rows, nil), "gbk": encoded(t, "gbk", text)}
	for _, label := range []string{"utf-8", "gb18030", "utf-16le", "utf-16be"} {
		forms[label], forms[label+" with a mark"] = encoded(t, label, text), encoded(t, label, "\uFEFF"+text)
	}
	for form, data := range forms {
		if got := column(mustRead(t, data, candidates), "name"); !slices.Equal(got, names) {
			t.Errorf("%s gives %q…", form, got[:3])
		}
	}
}
