package search_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"hubbub/internal/search"
)

func TestWhatPeopleTypeFindsWhatWasStored(t *testing.T) {
	for stored, searches := range map[string][]string{
		"Seán O'Brien":     {"O’Brien", "o‘brien", "OʼBrien", "O´Brien", "O`Brien", "O＇Brien", "obrien", "o brien", "O'Brien, Sean", "“sean”", "seano"},
		"D’Arcy “Ace” Lee": {"d'arcy", `"ace"`, "«Ace»", "「ace」", "lee darcy"},
		"Søren Łukasz":     {"soren", "SØREN", "lukasz soren"},
		"Soren Strasse":    {"søren", "Straße", "STRAẞE"},
		"Æsa Đặng Þór":     {"aesa", "dang", "thor", "Đang"},
		"İpek Işık":        {"ipek isik", "IPEK"},
		"ＢＯＢ　Ｌｉ":           {"bob", "li bob", "b\u200bob"},
		"Anne-Marie J.K.":  {"anne marie", "anne–marie", "annemarie", "jk", "j. k."},
		"张　三":              {"张三", "三 张"},
		"买买提·艾力":           {"买买提艾力", "艾力•买买提", "买买提・艾力"},
		"Οδυσσεύς":         {"ΟΔΥΣΣΕΥΣ"},
		"ガーデン":             {"ｶﾞｰﾃﾞﾝ"},
		"No. 5 Noodles":    {"no. 5", "No5", "noodles no 5"},
		"12号店":             {"12号", "１２ 号店"},
		"C++ 100% 🎸":       {"c++", "%", "🎸"},
		"...":              {"...", "…"},
	} {
		for _, typed := range searches {
			if !search.Parse(typed).Matches(search.Key(stored), -1) {
				t.Errorf("%q does not find %q", typed, stored)
			}
		}
	}
}

func TestASearchDoesNotFindEverything(t *testing.T) {
	key := search.Key("Noor Cafe 120", "Cook 인")
	for _, typed := range []string{"noor smith", "'", "-", "%", "_", "c++", "120cook", "No. 12", "#12", "12号", "cafe 7 8", "이"} {
		if search.Parse(typed).Matches(key, 7) {
			t.Errorf("%q finds %q", typed, key)
		}
	}
}

func TestNumbersAreReadAsTheyArePrinted(t *testing.T) {
	for _, typed := range []string{"12", " 012 ", "１２", "No. 12", "no.12", "NO 12", "№12", "#12", "＃ 12", "12号", "12 号", "第12号", "第 12 號", "编号：12"} {
		if number, ok := search.Number(typed); !ok || number != 12 {
			t.Errorf("%q is read as %d", typed, number)
		}
		for _, typed := range []string{typed, typed + " ada", "Ada, " + typed, "(" + typed + ")"} {
			if q := search.Parse(typed); !q.Matches("ada", 12) || q.Matches("ada", 120) {
				t.Errorf("%q does not find number 12 alone", typed)
			}
		}
	}
	for _, typed := range []string{"", "-1", "+1", "1.5", "1 2", "12a", "#1 #2", "No.", "99999999999999999999"} {
		if number, ok := search.Number(typed); ok {
			t.Errorf("%q is read as %d", typed, number)
		}
	}
}

func FuzzAQueryIsBoundedAndSafeForSQL(f *testing.F) {
	for _, seed := range []string{"O’Brien", "第12号 张三", "a\x00\xff", strings.Repeat("ﷺ #1 ", 300)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		_, args := search.Parse(typed).SQL("search", "", nil)
		if len(args) > 12 {
			t.Fatalf("%d terms", len(args))
		}
		for _, arg := range args {
			if text := arg.(string); text == "" || !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\n") {
				t.Fatalf("the term %q", text)
			}
		}
	})
}
