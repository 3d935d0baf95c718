package payment

import (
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

// Answers say what the cells mean that were asked about. They never overrule what is known.
type Answers struct {
	Paid, Unpaid []string
	Decimal      money.DecimalMark
}

// A Line is a row of a statement, and what it means.
type Line struct {
	sheet.Row
	Reference string
	Verdict   Verdict
	// Value is the cell that a question is about.
	Value string
	// About is the identity of the payment that the row is, or takes back.
	About string
	// TakesBack marks a row that casts doubt on the payment that it is about.
	TakesBack bool
	// Unmatched marks a row that sends money back, and does not say of which payment.
	Unmatched bool
	// UndoneBy is the number of the row that takes this one back.
	UndoneBy int

	statement *statement
	size      money.Amount
	// movesBack tells a refund from a payment that was refunded, and attempt a cancellation that a payment may follow.
	movesBack, attempt bool
	original, time     string
}

// Read judges each row of a table that has a "reference" column, and was read with Details.
func Read(table *sheet.Table, answers Answers) []Line {
	s := newStatement(table, answers)
	lines := make([]Line, len(table.Rows))
	for i, row := range table.Rows {
		lines[i] = s.judge(row)
	}
	matchByReference(lines)
	return lines
}

// A statement is what holds for all of a table's rows.
type statement struct {
	// roles and headings have one for each detail.
	roles    []role
	headings []string
	answers  map[string]Verdict
	// hasAmounts is false if no cell has one, as in a form whose column of amounts was not used.
	hasAmounts, hasStatus bool
	// isExport marks our export of holds, whose states are not those of payments.
	isExport bool
}

func newStatement(table *sheet.Table, answers Answers) *statement {
	s := &statement{headings: table.DetailHeadings, answers: map[string]Verdict{}}
	for _, text := range answers.Paid {
		s.answers[key(text)] = Paid
	}
	for _, text := range answers.Unpaid {
		s.answers[key(text)] = Unpaid
	}
	hasAmountColumn := false
	for i, heading := range table.DetailHeadings {
		anyCell := func(test func(string) bool) bool {
			return slices.ContainsFunc(table.Rows, func(row sheet.Row) bool { return test(trim(row.Details()[i])) })
		}
		r := roleOf(heading)
		switch r {
		case state:
			if anyCell(func(text string) bool { return known(text) != "" && !holdStates[key(text)] }) {
				r = status
			}
		case amount, received, credit, debit:
			hasAmountColumn = hasAmountColumn || r != debit
			if anyCell(isFilled) {
				s.hasAmounts = true
			} else {
				r = ignored
			}
		}
		s.roles = append(s.roles, r)
		s.hasStatus = s.hasStatus || r == status || r == paidFlag || r == successFlag
	}
	has := func(column string) bool { return slices.Contains(table.Columns, column) }
	s.isExport = has("hold_id") && has("plate") && has("person")
	if s.hasAmounts = s.hasAmounts && hasAmountColumn; hasAmountColumn && !s.hasAmounts && !s.isExport {
		table.Warn("no_amounts", "No row has an amount, so none was checked for one.", nil)
	}
	return s
}

// isRemark picks the cells of ignored columns that may bear on a row.
func isRemark(text string) bool {
	return sortableTime.MatchString(text) || isAdverse(text) || feeText.MatchString(plain(text)) || isNegative(text)
}

// isAdverse reports whether free text may mean that the money did not come, or went back.
func isAdverse(text string) bool {
	verdict := known(text)
	return verdict != "" && verdict != Paid && key(text) != "held" || mentioned(text) != ""
}

func isNegative(text string) bool {
	reading, err := money.Parse(trim(text))
	return err == nil && reading.Amount < 0
}

// isFilled is false of a cell that has only a dash, a stroke or a currency's sign.
func isFilled(text string) bool { return strings.Trim(key(text), "/¥$€£") != "" }

func trim(text string) string { return strings.TrimSpace(strings.TrimLeft(text, textMarks)) }

// A Sum is a cell that says how much a row brought in.
type Sum struct{ Heading, Text string }

var netHeading = regexp.MustCompile(`(?i)\bnet\b|净额`)

// Sums gives the cells that best say what the payer paid: what was received, or else what was
// credited, or else the amounts, of which one less fees comes last.
func (l Line) Sums() []Sum {
	var ranked [4][]Sum
	for i, text := range l.Details() {
		heading := l.statement.headings[i]
		rank, isSum := map[role]int{received: 0, credit: 1, amount: 2}[l.statement.roles[i]]
		if text = trim(text); !isSum || !isFilled(text) {
			continue
		}
		if reading, err := money.Parse(text); err == nil && reading.Amount == 0 {
			continue
		}
		if netHeading.MatchString(heading) {
			rank = 3
		}
		ranked[rank] = append(ranked[rank], Sum{Heading: heading, Text: text})
	}
	for _, sums := range ranked {
		if len(sums) > 0 {
			return sums
		}
	}
	return nil
}

// Codes gives what may be payment codes, from any cell of the row. See CodesIn.
func (l Line) Codes() (codes []string) {
	for _, text := range slices.Concat(l.Values(), l.Remarks) {
		codes = append(codes, CodesIn(text)...)
	}
	return codes
}
