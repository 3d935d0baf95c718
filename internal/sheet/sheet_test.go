package sheet

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hubbub/internal/fault"
)

var (
	candidates = []Column{
		{Name: "name", Spellings: []string{"candidate", "姓名", "名称", "用户名", "选手"}, Required: true},
		{Name: "occupation", Spellings: []string{"job", "职业"}, StandIns: []string{"description", "简介"}},
		{Name: "photo", Spellings: []string{"avatar", "image", "头像", "照片"}},
	}
	plates = []Column{
		{Name: "plate", Spellings: []string{"number", "item", "车牌", "车牌号", "号码"}, Required: true, Identifier: true},
		{Name: "tier", Spellings: []string{"等级"}},
		{Name: "release"},
	}
)

func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// outcome spells an import in one line: "2:a|b 3:c|d +warning", "!4:row_code" or "!file_code".
func outcome(data []byte, columns []Column, options Options) string {
	table, err := Read(data, columns, options)
	if err == nil {
		err = table.Err()
	}
	var words []string
	if refusal, ok := fault.As(err); ok {
		for _, row := range refusal.Rows {
			words = append(words, fmt.Sprintf("!%d:%s", row.Row, row.Code))
		}
		if len(words) == 0 {
			return "!" + refusal.Code
		}
		return strings.Join(words, " ")
	}
	for _, row := range table.Rows {
		words = append(words, fmt.Sprintf("%d:%s", row.Number, strings.Join(row.values, "|")))
	}
	for _, note := range table.notes {
		words = append(words, "+"+note.Code)
	}
	return strings.Join(words, " ")
}

func expect(t *testing.T, data []byte, columns []Column, want string) {
	t.Helper()
	if got := outcome(data, columns, Options{}); got != want {
		t.Errorf("read %.200q\n got %q\nwant %q", data, got, want)
	}
}

func mustRead(t testing.TB, data []byte, columns []Column) *Table {
	t.Helper()
	table, err := Read(data, columns, Options{})
	if err == nil {
		err = table.Err()
	}
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func column(table *Table, name string) []string {
	var values []string
	for _, row := range table.Rows {
		values = append(values, row.Get(name))
	}
	return values
}

func TestSamples(t *testing.T) {
	const five = `%d:老街面馆|面点 %d:Café Ñandú|Coffee, cake %d:"Night Owl" Grill|烧烤 %d:江南茶社|茶艺 %d:007 Noodles|`
	plain, titled := fmt.Sprintf(five, 2, 3, 4, 5, 6), fmt.Sprintf(five, 4, 5, 7, 8, 9)+" +title_rows +unknown_column"
	for name, want := range map[string]string{
		"candidates.csv":               plain,
		"candidates-bom-semicolon.csv": plain,
		"candidates-gb18030.csv":       plain + " +encoding_inferred",
		"candidates-utf16-tab.txt":     plain,
		"candidates-title-rows.csv":    titled,
		"candidates-title-rows.xlsx":   titled,
		"candidates-missing-name.csv":  "!4:missing_value",
	} {
		expect(t, sample(t, name), candidates, want)
	}
	for name, want := range map[string]string{
		"plates.csv":               "2:京A12345 3:京A88888 4:京AD12345 5:粤B·73920 6:京A888",
		"plates-no-header-gbk.csv": "1:³A12345 2:³B20417 3:³C90053 +no_header", // valid UTF-8; a rush refuses such plates
		"plates-duplicate.csv":     "2:京A12345 3:京B54321 4:京ａ·１２３４５",
		"phone-numbers.xlsx":       "2:18600001234|normal 3:01000001234|premium",
	} {
		expect(t, sample(t, name), plates, want)
	}
}

func TestResultOnTheWire(t *testing.T) {
	for text, want := range map[string]string{
		"name\nAda": `{"imported":1,"warnings":[],"notes":[],"columns":["name"],"preview":[["Ada"]]}`,
		"age,photo,name\n36,a.jpg,Ada": `{"imported":1,"warnings":["The column \"age\" was ignored."],` +
			`"notes":[{"code":"unknown_column","message":"The column \"age\" was ignored.","values":{"column":"age"}}],` +
			`"columns":["name","photo"],"preview":[["Ada","a.jpg"]]}`,
	} {
		result, err := mustRead(t, []byte(text), candidates).Result()
		if got, _ := json.Marshal(result); err != nil || string(got) != want {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
	}
}

func TestAColumnThatTheFileLacksIsBlank(t *testing.T) {
	table := mustRead(t, []byte("photo,name\na.jpg,Ada"), candidates)
	if row := table.Rows[0]; slices.Contains(table.Columns, "occupation") || !slices.Contains(table.Columns, "photo") || row.Get("occupation") != "" || row.Get("photo") != "a.jpg" {
		t.Errorf("columns %q, row %q", table.Columns, row.values)
	}
}

func TestCallersProblemsJoinTheReadersInRowOrder(t *testing.T) {
	table, err := Read([]byte("name,job\n"+strings.Repeat("Ada,x\n,x\n", 150)), candidates, Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range slices.Backward(table.Rows) {
		table.Refuse(row.Number, "taken", "The name is taken.", nil)
	}
	_, err = table.Result()
	refusal, _ := fault.As(err)
	if !errors.Is(err, ErrRows) || refusal.Kind != fault.KindInvalid || len(refusal.Rows) != MaxListedProblems {
		t.Fatalf("got %+v", err)
	}
	for i, problem := range refusal.Rows {
		if want := []string{"taken", "missing_value"}[i%2]; problem.Row != i+2 || problem.Code != want {
			t.Fatalf("problem %d is %+v", i, problem)
		}
	}
	if want := "Nothing was imported. Row 2: The name is taken. There are 300 problems in all."; refusal.Message != want {
		t.Errorf("message %q", refusal.Message)
	}
}
