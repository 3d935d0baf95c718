package sheet

import (
	"strings"
	"testing"
)

func TestCandidatesAsText(t *testing.T) {
	const two = "2:Ada|cook 3:Bo|baker"
	for text, want := range map[string]string{
		// Separators and line ends.
		"name,job\rAda,cook\rBo,baker":               two,
		"name;job\r\nAda;cook\r\nBo;baker\r\n\x1A":   two,
		"name\tjob\r\r\nAda\tcook\r\r\nBo\tbaker":    two,
		"name|job\nAda|cook\nBo|baker":               two,
		"姓名，职业\nAda，cook\nBo，baker":                  two,
		"\uFEFFsep=:\nname:job\nAda:cook\nBo:baker":  two,
		"name, job\n Ada\u3000, \"cook\" \nBo,baker": two,
		"name;job\nAda, Jr, II;cook, baker":          "2:Ada, Jr, II|cook, baker",
		"name\nAda; Bo\nCy; Di":                      "2:Ada; Bo 3:Cy; Di",
		"```csv\nname,job\nAda,cook\n```\n":          "3:Ada|cook",
		"name,job\nAda,cook, baker\nBo,baker,,":      "!2:extra_cells",

		// Quotes, and the row numbers that a spreadsheet shows.
		"name,job\n\"A\r\nda\",cook\n\n,\nBo,baker":        "2:A\nda|cook 5:Bo|baker +multiline_cell",
		"name,job\n\"A\n\nda\",cook\n\n,baker":             "!4:missing_value",
		"name,job\n\"Night, Owl\" Grill,5\" pies":          `2:"Night, Owl" Grill|5" pies`,
		"name,job\n\"A\nda\",5\" pies\n\nBo,baker":         "2:A\nda|5\" pies 4:Bo|baker +multiline_cell",
		"name\tphoto\tjob\nAda\t\t5\" pies\nBo\t\tcook":    `2:Ada|5" pies| 3:Bo|cook|`,
		"sep=-\nname-job\nAda-5\" pies":                    `2:Ada|5" pies`,
		"name,job\nAda,cook\n\"Bo,baker\nCy,cook":          "!3:unclosed_quote",
		"name,job\n\"Ada,cook\nBo,baker\n\"Cy\",cook":      "!2:unclosed_quote",
		"name,job\n\"Ada,\"cook\"":                         "!2:unclosed_quote",
		"name,job\nAda,\"cook\nBo,pies of 5\"\nCy,baker":   "2:Ada|cook\nBo,pies of 5 3:Cy|baker +multiline_cell",
		"name\n't Hooft\n'90s Diner\n'007\n'=1\nA\u00A0da": "2:'t Hooft 3:'90s Diner 4:007 5:=1 6:A da",

		// Headers.
		"ＮＡＭＥ *,Job (optional)\nAda,cook\nBo,baker": two,
		"姓 名（必填）：,职业\nAda,cook\nBo,baker":           two,
		"Candidate\n\nname,job\nAda,cook":           "4:Ada|cook +title_rows",
		"Date,1 March\nname,job\nAda,cook":          "3:Ada|cook +title_rows",
		"name,job\nAda,cook\n姓名,职业\nBo,baker":       "2:Ada|cook 4:Bo|baker +repeated_header",
		"name,age,\nAda,36,x":                       "2:Ada +unknown_column +unnamed_column",
		"candidate,name\n1,Ada":                     "2:Ada +unknown_column",
		"用户名,姓名\nada,Ada":                           "!1:ambiguous_column",
		"Who,job\nAda,cook":                         "!1:missing_column",
		"name,job\n":                                "!empty_sheet",
		" \n,,\n":                                   "!empty_sheet",

		// Stand-ins.
		"Name,Description\nAda,cook\nBo,baker":    two + " +stand_in",
		"姓名,简介,职业\nAda,tall,cook\nBo,short,baker": two + " +unknown_column",
		"name,简介\nAda,cook\nname,简介\nBo,baker":    "2:Ada|cook 4:Bo|baker +stand_in +repeated_header",
		"Title,Description\nSong,nice":            "!1:missing_column",

		// A header in unknown words, below a title.
		"Our cooks\n\nFull name,Trade\nAda,cook":         "!3:missing_column",
		"Our cooks\nWho,Age,Town,Trade\nAda,36,Ely,cook": "!2:missing_column",
		"Our cooks\n1,Ada\n2,Bo":                         "!2:missing_column",

		// No header.
		"Ada\nBo,Photo editor\nCy,cook": "1:Ada| 2:Bo|Photo editor 3:Cy|cook +no_header",
		"Ada\nBo\nCy,Name painter\nDi":  "1:Ada| 2:Bo| 3:Cy|Name painter 4:Di| +no_header",
		"张三,自由职业\n王五,教师":                "1:张三|自由职业 2:王五|教师 +no_header",
		"Ada;cook\nBo;Photo\nCy":        "1:Ada|cook 2:Bo|Photo 3:Cy| +no_header",
		"Candidate A\nCandidate B":      "1:Candidate A 2:Candidate B +no_header",
		"Full name,Trade\nAda,cook":     "!1:missing_column",
		"参赛者姓名\n张三":                     "!1:missing_column",
		"1,Ada,cook\n2,Bo,baker":        "!1:missing_column",
		"Ada,cook,a.jpg,36\nBo,baker":   "!1:missing_column",

		// The foot of a sheet.
		"no,name\n1,Ada\n2,\nBy the office,": "2:Ada +unknown_column +footer_rows",
		"no,name\n1,\n2,Bo":                  "!2:missing_value",
		"no,name\n1,":                        "!2:missing_value",
		"name\nAda\n合计：1人":                   "2:Ada 3:合计：1人 +possible_footer",
		"name\nAda\nTotal Eclipse":           "2:Ada 3:Total Eclipse",

		// Bad cells, only in the columns that are read.
		"name,x\nA\x00da,\nBo,\x00\nC\x1By,\n#N/A,": "!2:control_character !4:control_character !5:formula_error",
	} {
		expect(t, []byte(text), candidates, want)
	}
}

func TestIdentifiersKeepTheirDigitsOrAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"苏AA12345\n粤BAA1234\n京AD12345\n京A12345F\n京A888":      "2:苏AA12345 3:粤BAA1234 4:京AD12345 5:京A12345F 6:京A888",
		"01012345678\n110101199001011234\n1E2345\n1-12":      "2:01012345678 3:110101199001011234 4:1E2345 5:1-12",
		"=\"0123\"\n\"=\"\"0124\"\"\"\n'0125\n'A126\n0127\t": "2:0123 3:0124 4:0125 5:A126 6:0127",
		"A1\n1.10101E+17\n\"1,86E+10\"\n1E+17\n1.2e15":       "!3:digits_lost !4:digits_lost !5:digits_lost !6:digits_lost",
		"\"A1\nA2\"":         "!2:control_character",
		"12-Jan":             "2:12-Jan +reformatted_value",
		"18600001234.00":     "2:18600001234.00 +reformatted_value",
		"110101199001011000": "2:110101199001011000 +reformatted_value",
	} {
		expect(t, []byte("plate\n"+text), plates, want)
	}
	expect(t, []byte("Kennzeichen\nB-AB 123"), plates, "!1:missing_column")
	expect(t, []byte("May plates\nRegistration\nAB123\nCD456"), plates, "!2:missing_column")
	expect(t, []byte("AB123\nBOSS,premium\nEF789,normal"), plates, "1:AB123| 2:BOSS|premium 3:EF789|normal +no_header")
	expect(t, []byte("BOSS\nKING\nAB123\nQUEEN"), plates, "1:BOSS 2:KING 3:AB123 4:QUEEN +no_header")
	expect(t, []byte("name\n1.5E+17"), candidates, "2:1.5E+17")
}

func TestLimits(t *testing.T) {
	t.Parallel()
	full := "plate\n" + strings.Repeat("A\n", MaxRows)
	if rows := mustRead(t, []byte(full), plates).Rows; len(rows) != MaxRows || rows[MaxRows-1].Number != MaxRows+1 {
		t.Errorf("read %d rows", len(rows))
	}
	longest := strings.Repeat("𠮷", MaxCellLength)
	padding := strings.Repeat(",", MaxColumns-1)
	for text, want := range map[string]string{
		full + "A":                                           "!sheet_too_large",
		strings.Repeat(" ", MaxBytes+1):                      "!sheet_too_large",
		"plate\n" + longest:                                  "2:" + longest,
		"plate\n" + longest + "x":                            "!2:cell_too_long",
		padding + "plate\n" + padding + "A1,":                "2:A1",
		"plate\nA1" + strings.Repeat(",", 2*maxLineBytes):    "!sheet_too_large",
		"plate\n\"A1" + strings.Repeat("\nA2", maxLineBytes): "!2:unclosed_quote",
		padding + ",plate":                                   "!sheet_too_large",
	} {
		expect(t, []byte(text), plates, want)
	}
}
