package rush

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/money"
	"hubbub/internal/participant"
	"hubbub/internal/payment"
	"hubbub/internal/sheet"
)

const (
	depositsPerScript = 200
	// An answer lists this many rows that were left out, and counts the rest.
	maxLeftOut    = 1000
	rowsInWarning = 20
)

var depositColumns = []sheet.Column{
	{Name: "hold_id", Spellings: []string{"hold", "hold number", "hold no", "订单号", "预留号"}, Identifier: true},
	{
		Name: "reference", Required: true, Identifier: true,
		Spellings: []string{"ref", "payment reference", "payment ref", "reference number", "reference no", "payment", "transaction", "流水号", "交易号", "凭证号", "缴费单号"},
		StandIns:  []string{"transaction id", "交易流水号", "交易单号", "交易订单号", "业务流水号", "支付宝交易号", "微信订单号"},
	},
	{Name: "plate", Spellings: plateSpellings, Identifier: true},
	participant.PersonColumn,
	{Name: "payment_code", Spellings: []string{"缴费码", "付款码", "支付码"}},
}

// A DepositResult is the answer to a sheet of deposits. A preview has no Outcomes and no Recorded.
type DepositResult struct {
	sheet.Result
	// Outcomes count a repeated reference under its first outcome. Recorded leaves repeats out.
	Outcomes map[Outcome]int `json:"outcomes,omitempty"`
	Recorded map[Outcome]int `json:"recorded,omitempty"`
	LeftOut  []LeftOutRow    `json:"left_out"`
}

// A LeftOutRow is one that brought no money, or none for one hold of this rush.
type LeftOutRow struct {
	Row       int    `json:"row"`
	Reference string `json:"reference"`
	sheet.Note
}

// ImportDeposits checks every row, and then records those that brought money, in order. References
// make it safe to repeat, so a file that an outage cut short is finished by sending it again.
func (s *Service) ImportDeposits(ctx context.Context, request ledger.Request, id int64, upload event.Import, answers payment.Answers) (answer DepositResult, err error) {
	upload.CheckLater, upload.Details = true, payment.Details
	table, err := sheet.Read(upload.File, depositColumns, upload.Options)
	if err != nil {
		return answer, err
	}
	lines := payment.Read(table, answers)
	file := &depositSheet{Table: table, rows: map[string]int{}, paid: map[int64]bool{}, leftOut: []LeftOutRow{}}
	if file.holdIndex, err = s.readHoldIndex(ctx, id, lines); err != nil {
		return answer, err
	}
	file.reader = money.Reader{Currency: file.plates.pricing.Currency, Mark: answers.Decimal}
	if err := file.check(ctx, s, lines); err != nil {
		return answer, err
	}
	answer.LeftOut = file.leftOut
	if answer.Result, err = file.Result(); err != nil || upload.DryRun {
		return answer, err
	}
	answer.Outcomes = map[Outcome]int{OutcomeSold: 0, OutcomeSoldLate: 0, OutcomeRefundDue: 0}
	answer.Recorded = map[Outcome]int{OutcomeSold: 0, OutcomeSoldLate: 0, OutcomeRefundDue: 0}
	step := 0
	for chunk := range slices.Chunk(file.deposits, depositsPerScript) {
		results, err := s.deposit(ctx, request.Step(step), id, chunk)
		if err != nil {
			return answer, err
		}
		for _, result := range results {
			if answer.Outcomes[result.Outcome]++; !result.Repeated {
				answer.Recorded[result.Outcome]++
			}
		}
		step++
	}
	return answer, nil
}

// A depositSheet is a file as far as it has been checked.
type depositSheet struct {
	*sheet.Table
	*holdIndex
	reader   money.Reader
	deposits []deposit
	// rows gives the row of each reference's identity, and paid the holds that those rows pay for.
	rows                                                map[string]int
	paid                                                map[int64]bool
	leftOut                                             []LeftOutRow
	known, late, second, unchecked, usedElsewhere       int
	unpaid, cancelledSales, takenBack, wrong, unmatched []int
}

// check refuses the bad rows, leaves out those without money, and warns of those that may not simply make a sale.
func (f *depositSheet) check(ctx context.Context, s *Service, lines []payment.Line) error {
	payment.MatchBySubject(lines, f.holdsNamed, func(identity string) bool { return f.uses[identity].recorded() })
	f.Rows = nil
	for _, line := range lines {
		for _, sum := range line.Sums() {
			f.reader.Learn(sum.Text)
		}
	}
	for _, line := range lines {
		switch line.Verdict {
		case payment.Paid:
			if err := f.add(ctx, s, line); err != nil {
				return err
			}
		case payment.UnknownStatus:
			f.Refuse(line.Number, "unknown_status",
				fmt.Sprintf("Did the money come where a row says %q? Send the file again with it in the parameter paid or unpaid.", line.Value),
				sheet.Values{"status": line.Value})
		case payment.InvalidAmount:
			f.Refuse(line.Number, "invalid_amount", fmt.Sprintf("%q is not an amount. Write it as 1200.50.", line.Value), sheet.Values{"value": line.Value})
		default:
			f.leaveOut(line)
		}
	}
	f.warnOfRows("left_out", f.unpaid, "Rows that brought no money, and are left out")
	f.warnOfRows("unmatched_rows", f.unmatched, "Rows that brought money, but are not recorded, since they match no one hold of this rush")
	f.warnOfRows("wrong_amounts", f.wrong, "Rows of the wrong amount, which buy nothing until a clerk accepts them")
	f.WarnCount("unchecked_amounts", f.unchecked, "Rows without an amount, which are taken to have paid what is due: %d.")
	f.warnOfRows("reversed_deposits", f.takenBack, "Rows that take back a deposit which is already recorded, and whose hold you should check")
	f.warnOfRows("cancelled_sales", f.cancelledSales, "Rows whose reference is already recorded; that sale was cancelled")
	f.WarnCount("known_references", f.known, "References that are already recorded, and change nothing: %d.")
	f.WarnCount("late_deposits", f.late, "Deposits for holds that have ended, which may need a refund: %d.")
	f.WarnCount("second_deposits", f.second, "Deposits for holds that are already paid, which need a refund: %d.")
	return nil
}

var leftOutBecause = map[payment.Verdict]string{
	payment.Failed:    "The payment failed.",
	payment.Pending:   "The money has yet to come.",
	payment.Cancelled: "The payment was cancelled.",
	payment.Reversed:  "The payment was refunded or reversed, in whole or in part.",
	payment.Outgoing:  "This is money going out.",
	payment.Fee:       "This is a fee.",
	payment.NoMoney:   "The row shows no money coming in.",
	payment.Unpaid:    "You said that this status means not paid.",
}

func (f *depositSheet) leaveOut(line payment.Line) {
	note := sheet.Note{Code: string(line.Verdict), Message: leftOutBecause[line.Verdict]}
	if line.Verdict == payment.Undone {
		by := strconv.Itoa(line.UndoneBy)
		note.Message, note.Values = "Row "+by+" takes this payment back.", sheet.Values{"row": by}
	}
	f.unpaid = append(f.unpaid, line.Number)
	f.list(line, note)
	isSold := func(id int64) bool { return f.holds[id].State == Sold }
	// In this rush, only a sale that still stands needs the clerk.
	needsClerk := func(use referenceUse) bool {
		return use.hold != 0 && (use.rush != f.rush || isSold(use.hold) && f.holds[use.hold].Reference == use.reference)
	}
	if line.TakesBack && slices.ContainsFunc(f.uses[line.About], needsClerk) || line.Unmatched && slices.ContainsFunc(f.holdsNamed(line), isSold) {
		f.takenBack = append(f.takenBack, line.Number)
	}
}

func (f *depositSheet) list(line payment.Line, why sheet.Note) {
	if len(f.leftOut) < maxLeftOut {
		f.leftOut = append(f.leftOut, LeftOutRow{Row: line.Number, Reference: printable(line.Reference), Note: why})
	}
}

// printable cuts short a reference that has not been checked.
func printable(reference string) string { return fmt.Sprintf("%.*s", maxReferenceLength, reference) }

func (f *depositSheet) add(ctx context.Context, s *Service, line payment.Line) error {
	if !line.Check() {
		return nil
	}
	hold := f.holdOf(line)
	if hold == nil {
		return nil
	}
	amount, ok := f.amountOf(line, hold.Amount)
	if !ok {
		return nil
	}
	d, uses := deposit{Hold: hold.ID, Reference: line.Reference}.paying(amount, hold.Amount), f.uses[line.About]
	use, repeat := uses.repeatedBy(f.rush, d)
	switch first := f.rows[line.About]; {
	case !isReference(d.Reference):
		f.Refuse(line.Number, "invalid_reference", fmt.Sprintf("A reference must be one line of at most %d characters.", maxReferenceLength),
			sheet.Values{"limit": strconv.Itoa(maxReferenceLength)})
	case first != 0:
		f.Refuse(line.Number, "repeated_reference", fmt.Sprintf("%s repeats the reference in row %d.", d.Reference, first),
			sheet.Values{"reference": d.Reference, "first": strconv.Itoa(first)})
	case !repeat && f.undone[deposit{Hold: hold.ID, Reference: line.About}]:
		// A statement goes on listing a payment after a clerk has put it right.
		f.setAside(line, "taken_back", "A clerk took this payment back from this hold. If it belongs there after all, record it by hand.", nil)
	case uses.recorded() && !repeat:
		return f.refuseUsed(ctx, s, line.Number, uses[0])
	case hold.State == InReview:
		f.Refuse(line.Number, ErrUnderReview.Code, ErrUnderReview.Message, nil)
	default:
		f.count(line.Number, hold, d, use, repeat)
		f.deposits, f.Rows, f.rows[line.About], f.paid[hold.ID] = append(f.deposits, d), append(f.Rows, line.Row), line.Number, f.paid[hold.ID] || !d.Wrong
	}
	return nil
}

func (f *depositSheet) refuseUsed(ctx context.Context, s *Service, row int, first referenceUse) (err error) {
	refusal := ErrReferenceUsed
	// Naming a use takes a query, and the answer shows only the first problems.
	if f.usedElsewhere++; f.usedElsewhere <= sheet.MaxListedProblems {
		refusal, err = s.referenceUsed(ctx, first)
	}
	f.Refuse(row, refusal.Code, refusal.Message, refusal.Values)
	return err
}

func (f *depositSheet) count(row int, hold *HoldRecord, d deposit, use referenceUse, repeat bool) {
	if d.Amount == "" && hold.Amount != "" && !repeat {
		f.unchecked++
	}
	switch {
	case repeat && hold.State == Cancelled && hold.Reference == use.reference:
		f.cancelledSales = append(f.cancelledSales, row)
	case repeat:
		f.known++
	case d.Wrong:
		f.wrong = append(f.wrong, row)
	case hold.State == Sold || f.paid[hold.ID]:
		f.second++
	case hold.State.ended():
		f.late++
	}
}

// warnOfRows counts some rows, and gives the numbers of the first few.
func (f *depositSheet) warnOfRows(code sheet.NoteCode, rows []int, what string) {
	var first []string
	for _, row := range rows[:min(len(rows), rowsInWarning)] {
		first = append(first, strconv.Itoa(row))
	}
	if len(rows) > rowsInWarning {
		first = append(first, "…")
	}
	if list := strings.Join(first, ", "); list != "" {
		f.Warn(code, fmt.Sprintf("%s: %s (%d in all).", what, list, len(rows)), sheet.Values{"count": strconv.Itoa(len(rows)), "rows": list})
	}
}
