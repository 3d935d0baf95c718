package sheet

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"hubbub/internal/fault"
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

// readNames gives the names in a file, or the code of its refusal.
func readNames(data []byte, options Options) string {
	table, err := Read(data, candidates, options)
	if refusal, ok := fault.As(err); ok {
		return refusal.Code
	}
	return strings.Join(column(table, "name"), "\n")
}

func TestEncodingsAreDetected(t *testing.T) {
	for label, texts := range map[string][]string{
		"utf-8": {
			"plain", "Café\nMüller", "École", "B·123", "Room 20m²\n10³", "½ Price", "£5", "Иван\nОлег", "а123\nб456", "Νίκος",
			"Łukasz\nŞule", "דוד", "علي", "张三", "😀",
		},
		"gb18030":  {"张三\n李四\n王五", "老街面馆\n江南茶社\n𠮷田", "さくら寿司\n老街面馆\n江南茶社\n东方大酒店"},
		"utf-16le": {"Ada\nBo"},
		"utf-16be": {"Ada\nBo"},
	} {
		for _, text := range texts {
			if got := readNames(encoded(t, label, "name\n"+text), Options{}); got != text {
				t.Errorf("%.40q in %s gives %.40q", text, label, got)
			}
		}
	}
}

// The detector names another encoding for each of these with as much confidence as it has when it is right.
func TestWhatTheDetectorConfusesIsAsked(t *testing.T) {
	for label, texts := range map[string][]string{
		"windows-1257": {"name\nJānis Tamm\nAnna Petraitė"},
		"windows-1250": {"name\nJan Procházka\nPetr Černý"},
		"macintosh":    {"name\nJohn O’Brien"},
		"gb18030":      {"name\n" + strings.Repeat("辽A12345\n", 200)},
	} {
		for _, text := range texts {
			expect(t, encoded(t, label, text), candidates, "!encoding_needed")
		}
	}
}

func TestAnAnswerOfLowConfidenceIsAsked(t *testing.T) {
	const takenForGBK = "name\n佐藤陽菜\n中村陽菜\n加藤花子\n高橋美咲\n高橋健一"
	expect(t, encoded(t, "euc-jp", takenForGBK), candidates, "!encoding_needed")
}

func TestListsOfNamesAreReadRightlyOrAsked(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, language := range []struct{ label, words, between string }{
		{"gb18030", "王 李 张 刘 陈 杨 黄 赵 吴 周 伟 芳 娜 敏 静 丽 强 磊 军 洋 文 志 建 国 鑫 婷 浩 宇 梓 轩", ""},
		{"big5", "陳 林 黃 張 李 王 吳 劉 蔡 楊 許 鄭 志 明 美 玲 淑 芬 雅 婷 怡 君 家 豪 俊 傑 建 宏 冠 宇", ""},
		{"shift_jis", "佐藤 鈴木 高橋 田中 太郎 花子 さくら 翔太 美咲 ゆい", ""},
		{"euc-kr", "김 이 박 최 정 강 민 준 서 연 지 우 현 수 영 희", ""},
		{"windows-1252", "María José Zoë René Søren Anna John García Müller Peña Smith Lefèvre O’Brien", " "},
		{"macintosh", "María José Zoë René Søren Anna John García Müller Peña Smith Lefèvre O’Brien", " "},
		{"windows-1250", "Tomáš Anna Piotr Zdeněk Łukasz Jan Gergő Dvořák Wójcik Novák Černý Szűcs", " "},
		{"windows-1254", "Ayşe Mehmet Özge İbrahim Ali Yılmaz Doğan Kaya Çelik Öztürk", " "},
		{"windows-1257", "Jānis Anna Rūta Jonas Līga Bērziņš Kazlauskas Petraitė Tamm", " "},
		{"windows-1251", "Мария Олег Анна Сергей Иванов Петрова Смирнов", " "},
	} {
		words := strings.Fields(language.words)
		word := func() string { return words[random.IntN(len(words))] }
		for i := range 100 {
			names := make([]string, []int{1, 2, 5, 20, 200}[i%5])
			for j := range names {
				names[j] = word() + language.between + word()
			}
			want := strings.Join(names, "\n")
			data := encoded(t, language.label, "name\n"+want)
			// A word or two can be valid UTF-8 by chance, which no reader can tell.
			if got := readNames(data, Options{}); got != want && got != "encoding_needed" && !utf8.Valid(data) {
				t.Errorf("%.40q in %s gives %.40q", want, language.label, got)
			}
		}
	}
}

func TestAShortListIsReadRightlyOrAsked(t *testing.T) {
	const big5TakenForGBK = "name\n蘇志\n葉涵彥\n徐佳\n劉豪玲\n葉雄豪\n謝建雅\n莊美志\n江宏雅\n呂文玲\n蕭宏怡\n許雄怡\n徐宗怡\n張彥豪\n莊宗穎\n張欣\n郭傑志\n鄭冠\n周玲佳\n楊宇家\n江宏玲"
	lateChinese := "name\n" + strings.Repeat("A Cook Of Ely\n", detectedBytes/10) + "老街面馆\n江南茶社"
	for label, texts := range map[string][]string{
		"gb18030":      {"姓名\n张三", "name\n王喆\n李鑫\n张婷", "name\n阿依·买买提", "name\n卡拉OK厅", "name\n李四", "name\n蔡文", "姓名\n于子琳", "name\n陈静\n刘洋", lateChinese},
		"shift_jis":    {"name\nやまだ太郎"},
		"windows-1251": {"name\nМария Иванова"},
		"big5":         {"name\n吳惠", "name\n王小明\n李美玲", big5TakenForGBK, "name\n高志明\n陳文雄\n林宗翰\n張美玲\n郭承恩"},
		"euc-kr":       {"name\n김철수\n이영희"},
		"windows-1252": {"name\nMüller\nGröße", "name\nCafé Ñandú", "name\nÉcole\nÁngel", "name\nConceição\nAÇÃO", "name\nO’Brien – “Bob” €5", "name\nJoe’s Café £5\nSøren Åberg"},
		"windows-1250": {"name\nTomáš Dvořák\nAnna Kowalski\nPiotr Wójcik", "name\nZdeněk Kowalski", "name\nŁukasz Wójcik"},
		"windows-1254": {"name\nAyşe Yılmaz\nMehmet Doğan"},
		"macintosh":    {"name\nMaría García", "name\nZoë Smith", "name\nAna Peña"},
		"utf-16le":     {"姓名\n上海不夜城"},
		"utf-16be":     {"姓名\n一上不一"},
	} {
		for _, text := range texts {
			_, want, _ := strings.Cut(text, "\n")
			data := encoded(t, label, text)
			if got := readNames(data, Options{}); got != want && got != "encoding_needed" {
				t.Errorf("%q in %s gives %q", text, label, got)
			}
			if got := readNames(data, Options{Encoding: label}); got != want {
				t.Errorf("%q, said to be in %s, gives %q", text, label, got)
			}
		}
	}
	expect(t, []byte("name\nJosé García\nRen\xE9e Smith"), candidates, "!encoding_needed")
}

func TestNoProvinceInGBKIsMisread(t *testing.T) {
	t.Parallel()
	for _, province := range "京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼使领" {
		for _, header := range []string{"", "plate\n", "车牌\n"} {
			for _, count := range []int{1, 5, 200} {
				plate := string(province) + "A12345"
				data := encoded(t, "gbk", header+strings.Repeat(plate+"\n", count))
				if utf8.Valid(data) {
					continue // a rush refuses these by their look
				}
				if got := outcome(data, plates, Options{}); got != "!encoding_needed" && strings.Count(got, ":"+plate) != count {
					t.Errorf("%d of %s under %q give %.60q", count, plate, header, got)
				}
			}
		}
	}
}

func TestAChosenEncodingIsTakenUnlessAMarkStatesOne(t *testing.T) {
	if got := readNames([]byte("\uFEFFname\n张三"), Options{Encoding: "gbk"}); got != "张三" {
		t.Errorf("with a mark: %q", got)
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
		names = append(names, fmt.Sprintf("%c%c Café %d", []rune("赵钱孙李周吴郑王")[i%8], []rune("伟芳娜敏静丽强磊军洋勇艳杰娟涛明超")[i%17], i))
		rows = append(rows, []any{names[i]})
	}
	text := "姓名\r\n" + strings.Join(names, "\r\n")
	forms := map[string][]byte{"xlsx": workbookOf(t, rows, nil), "gbk": encoded(t, "gbk", text), "utf-8": []byte(text)}
	for _, label := range []string{"utf-8", "gb18030", "utf-16le", "utf-16be"} {
		forms[label+" with a mark"] = encoded(t, label, "\uFEFF"+text)
	}
	for form, data := range forms {
		if got := strings.Split(readNames(data, Options{}), "\n"); !slices.Equal(got, names) {
			t.Errorf("%s gives %q…", form, got[0])
		}
	}
}
