package payment

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"hubbub/internal/money"
	"hubbub/internal/sheet"
)

// A Verdict says whether a row of a statement brought money in, or why not.
type Verdict string

// Only a Paid row may be recorded. The last two are questions for whoever sent the sheet.
const (
	Paid      Verdict = "paid"
	Failed    Verdict = "failed"
	Pending   Verdict = "pending"
	Cancelled Verdict = "cancelled"
	Reversed  Verdict = "reversed"
	Outgoing  Verdict = "outgoing"
	Fee       Verdict = "fee"
	NoMoney   Verdict = "no_money"
	// Unpaid is for a status that the operator said means so.
	Unpaid Verdict = "unpaid"
	// Undone is for a payment that another row takes back.
	Undone Verdict = "undone"

	UnknownStatus Verdict = "unknown_status"
	InvalidAmount Verdict = "invalid_amount"
)

// TakesBack reports whether a row with this verdict casts doubt on a payment of the same reference.
// A failed attempt does not: it is often followed by a good one.
func (v Verdict) TakesBack() bool {
	return v == Cancelled || v == Reversed || v == Outgoing || v == Unpaid
}

// Answers say what statuses mean that are not known here. They never overrule one that is.
type Answers struct{ Paid, Unpaid []string }

// A Line is a row of a statement, and what it means.
type Line struct {
	sheet.Row
	Reference string
	Verdict   Verdict
	// Value is the cell that a question is about.
	Value string
	// About is the identity of the payment that the row is, or takes back.
	About string
	// UndoneBy is the number of the row that takes this one back.
	UndoneBy int
}

// Read judges each row of a table that has a "reference" column, and any of the Columns.
func Read(table *sheet.Table, answers Answers) []Line {
	s := statement{answers: map[string]Verdict{}, hasStatus: slices.Contains(table.Columns, "status")}
	for _, status := range answers.Paid {
		s.answers[key(status)] = Paid
	}
	for _, status := range answers.Unpaid {
		s.answers[key(status)] = Unpaid
	}
	s.hasAmounts = slices.ContainsFunc(table.Rows, func(row sheet.Row) bool { return sum(row, "amount")+sum(row, "credit") != "" })

	lines, takenBack := make([]Line, len(table.Rows)), map[string]int{}
	for i, row := range table.Rows {
		line := Line{Row: row, Reference: cell(row, "reference")}
		line.Verdict, line.Value = s.judge(row)
		line.About = Identity(line.Reference)
		if line.Verdict.TakesBack() {
			takenBack[line.About] = row.Number
			// PayPal's conversions and withdrawals point to a payment too, and have types of their own.
			if original := cell(row, "original_reference"); original != "" && (line.Verdict == Reversed || cell(row, "type") == "") {
				line.About = Identity(original)
				takenBack[line.About] = row.Number
			}
		}
		lines[i] = line
	}
	delete(takenBack, "")
	for i, line := range lines {
		if by := takenBack[line.About]; by != 0 && line.Verdict == Paid {
			lines[i].Verdict, lines[i].UndoneBy = Undone, by
		}
	}
	return lines
}

type statement struct {
	answers               map[string]Verdict
	hasStatus, hasAmounts bool
}

// judge takes a row as paid only if nothing in it says otherwise, and asks only where the answer matters.
func (s statement) judge(row sheet.Row) (verdict Verdict, value string) {
	status, direction := Paid, Paid
	if s.hasStatus {
		status = s.meaning(statuses, cell(row, "status"))
	}
	if text := cell(row, "direction"); text != "" {
		direction = s.meaning(directions, text)
	}
	flow, unreadable := s.flow(row)
	switch kind := strings.ReplaceAll(cell(row, "type"), "_", " "); {
	case status == Failed || status == Cancelled || status == Reversed:
		return status, ""
	case flow == Reversed || reversalType.MatchString(kind):
		return Reversed, ""
	case feeType.MatchString(kind) && (flow == Outgoing || direction == Outgoing):
		return Fee, ""
	case flow == Outgoing || direction == Outgoing || debitType.MatchString(kind):
		return Outgoing, ""
	case status == Pending || status == Unpaid:
		return status, ""
	case flow == NoMoney || isTotal(row):
		return NoMoney, ""
	case direction == NoMoney || direction == Unpaid:
		return direction, ""
	case status == UnknownStatus:
		return UnknownStatus, cell(row, "status")
	case direction == UnknownStatus:
		return UnknownStatus, cell(row, "direction")
	default:
		return flow, unreadable
	}
}

func (s statement) meaning(words map[string]Verdict, text string) Verdict {
	word := key(text)
	if refundedSum.MatchString(word) {
		return Reversed
	}
	return cmp.Or(words[word], s.answers[word], UnknownStatus)
}

// flow tells from a row's sums which way its money went. With InvalidAmount it gives the cell at fault.
func (s statement) flow(row sheet.Row) (verdict Verdict, unreadable string) {
	amounts := map[string]money.Amount{}
	for _, column := range []string{"amount", "credit", "debit", "refunded"} {
		text := sum(row, column)
		if refunded, isFlag := flags[key(text)]; isFlag && column == "refunded" {
			if refunded {
				return Reversed, ""
			}
			continue
		}
		reading, err := money.Parse(text)
		if amounts[column] = reading.Amount; err != nil {
			unreadable = cmp.Or(unreadable, text)
		}
	}
	switch {
	case amounts["refunded"] != 0:
		return Reversed, ""
	case amounts["amount"] < 0 || amounts["credit"] < 0 || amounts["debit"] != 0:
		return Outgoing, ""
	case unreadable != "":
		return InvalidAmount, unreadable
	case s.hasAmounts && amounts["amount"] == 0 && amounts["credit"] == 0:
		return NoMoney, ""
	default:
		return Paid, ""
	}
}

var totalLabel = regexp.MustCompile(`^(?:(?:grand|sub)?totals?|合计|总计|小计|共计)(?:$|[:(\d])`)

// isTotal spots the row that adds up the others, by its label in the first column that is read.
func isTotal(row sheet.Row) bool {
	return totalLabel.MatchString(key(row.First())) && (cell(row, "reference") == "" || cell(row, "reference") == row.First())
}

var flags = map[string]bool{"true": true, "yes": true, "y": true, "是": true, "false": false, "no": false, "n": false, "否": false, "无": false}

func cell(row sheet.Row, column string) string {
	return strings.TrimSpace(strings.TrimLeft(row.Get(column), textMarks))
}

// sum gives a cell of money, or "" where it has only a dash or a stroke.
func sum(row sheet.Row, column string) string {
	if text := cell(row, column); strings.Trim(key(text), "/¥$€£") != "" {
		return text
	}
	return ""
}
