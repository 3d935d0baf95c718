package rush

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"hubbub/internal/ledger"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

const depositsPerScript = 200

var depositColumns = []sheet.Column{
	{Name: "hold_id", Spellings: []string{"hold", "订单号", "预留号"}, Identifier: true},
	{Name: "reference", Spellings: []string{"ref", "payment", "transaction", "流水号", "交易号", "凭证号", "缴费单号"}, Required: true, Identifier: true},
	plateColumn,
	personColumn,
}

// A DepositResult is the answer to a sheet of deposits. A preview has no Outcomes.
type DepositResult struct {
	sheet.Result
	Outcomes map[Outcome]int `json:"outcomes,omitempty"`
}

// ImportDeposits checks every row, and then records them in order. References make it safe to
// repeat, so a file that an outage cut short is finished by sending it again.
func (s *Service) ImportDeposits(ctx context.Context, id int64, upload Upload) (answer DepositResult, err error) {
	file := &depositSheet{}
	if err := file.loadBooks(ctx, s, id); err != nil {
		return answer, err
	}
	if file.Table, err = sheet.Read(upload.Data, depositColumns, upload.Options); err != nil {
		return answer, err
	}
	deposits := file.check()
	if answer.Result, err = file.Result(); err != nil || upload.DryRun {
		return answer, err
	}
	answer.Outcomes = map[Outcome]int{OutcomeSold: 0, OutcomeSoldLate: 0, OutcomeRefundDue: 0}
	step := 0
	for chunk := range slices.Chunk(deposits, depositsPerScript) {
		outcomes, err := s.deposit(ledger.Step(ctx, step), id, chunk)
		if err != nil {
			return answer, err
		}
		for _, outcome := range outcomes {
			answer.Outcomes[outcome]++
		}
		step++
	}
	return answer, nil
}

// A depositSheet is a file, and the books that its rows are checked against.
type depositSheet struct {
	*sheet.Table
	plates  *catalog
	holds   map[int64]*bookedHold
	byPlate map[int][]*bookedHold
	// paidFor gives the hold of each reference that is already recorded.
	paidFor map[string]int64
}

type bookedHold struct {
	id           int64
	plate        int
	state        HoldState
	person, name string
}

func (h *bookedHold) belongsTo(person string) bool {
	typed := RosterKey(person)
	return person == "" || typed == RosterKey(h.person) || typed == RosterKey(h.name)
}

func (f *depositSheet) loadBooks(ctx context.Context, s *Service, id int64) error {
	f.holds, f.byPlate, f.paidFor = map[int64]*bookedHold{}, map[int][]*bookedHold{}, map[string]int64{}
	err := s.db.Snapshot(ctx, func(tx *store.Tx) error {
		err := tx.Each(ctx, func(row store.Row) error {
			h := &bookedHold{}
			err := row.Scan(&h.id, &h.plate, &h.state, &h.person, &h.name)
			f.holds[h.id], f.byPlate[h.plate] = h, append(f.byPlate[h.plate], h)
			return err
		}, `SELECT id, plate, state, person, name FROM rush_holds WHERE rush = $1 ORDER BY id`, id)
		if err != nil {
			return err
		}
		return tx.Each(ctx, func(row store.Row) error {
			var d deposit
			err := row.Scan(&d.Reference, &d.Hold)
			f.paidFor[d.Reference] = d.Hold
			return err
		}, `SELECT reference, hold FROM rush_deposits WHERE rush = $1`, id)
	})
	if err == nil {
		f.plates, err = s.catalogs.current(ctx, id)
	}
	return err
}

// check refuses the bad rows, and warns of those that may not simply make a sale.
func (f *depositSheet) check() (deposits []deposit) {
	var known, late, second int
	rows, paid := map[string]int{}, map[int64]bool{}
	for _, row := range f.Rows {
		reference := row.Get("reference")
		hold := f.holdOf(row)
		if hold == nil || !f.accept(row, hold, rows[reference]) {
			continue
		}
		switch {
		case f.paidFor[reference] != 0:
			known++
		case hold.state == Sold || paid[hold.id]:
			second++
		case hold.state.ended():
			late++
		}
		deposits, rows[reference], paid[hold.id] = append(deposits, deposit{Hold: hold.id, Reference: reference}), row.Number, true
	}
	warnCount(f.Table, "known_references", known, "References that are already recorded, and change nothing: %d.")
	warnCount(f.Table, "late_deposits", late, "Deposits for holds that have ended, which may need a refund: %d.")
	warnCount(f.Table, "second_deposits", second, "Deposits for holds that are already paid, which need a refund: %d.")
	return deposits
}

func (f *depositSheet) accept(row sheet.Row, hold *bookedHold, firstRow int) bool {
	reference := row.Get("reference")
	switch paidFor := f.paidFor[reference]; {
	case !isLine(reference, maxReferenceLength):
		f.Refuse(row.Number, "invalid_reference", fmt.Sprintf("A reference must be one line of at most %d characters.", maxReferenceLength),
			sheet.Values{"limit": strconv.Itoa(maxReferenceLength)})
	case firstRow != 0:
		f.Refuse(row.Number, "repeated_reference", fmt.Sprintf("%s repeats the reference in row %d.", reference, firstRow),
			sheet.Values{"reference": reference, "first": strconv.Itoa(firstRow)})
	case paidFor != 0 && paidFor != hold.id:
		f.Refuse(row.Number, ErrReferenceUsed.Code, ErrReferenceUsed.Message, sheet.Values{"reference": reference})
	case hold.state == InReview:
		f.Refuse(row.Number, ErrUnderReview.Code, ErrUnderReview.Message, nil)
	default:
		return true
	}
	return false
}

// holdOf finds the hold that a row pays for, or refuses the row.
func (f *depositSheet) holdOf(row sheet.Row) *bookedHold {
	number, typed, person := row.Get("hold_id"), row.Get("plate"), row.Get("person")
	plate, _ := f.plates.find(typed)
	if number == "" && typed != "" {
		return f.holdOnPlate(row, plate)
	}
	id, _ := strconv.ParseInt(number, 10, 64)
	switch hold := f.holds[id]; {
	case number == "":
		f.Refuse(row.Number, "hold_needed", "The row needs a hold_id or a plate.", nil)
	case hold == nil:
		f.Refuse(row.Number, ErrUnknownHold.Code, fmt.Sprintf("There is no hold %q. A hold_id is a whole number, as the export of holds shows it.", number), nil)
	case typed != "" && plate != hold.plate || !hold.belongsTo(person):
		f.Refuse(row.Number, "hold_mismatch", "Hold "+number+" is for another plate or person.", sheet.Values{"hold_id": number})
	default:
		return hold
	}
	return nil
}

// holdOnPlate takes the payer's newest hold. It never guesses the payer, since a late deposit would
// then buy the plate for whoever has it now.
func (f *depositSheet) holdOnPlate(row sheet.Row, plate int) *bookedHold {
	holds := slices.DeleteFunc(slices.Clone(f.byPlate[plate]), func(h *bookedHold) bool { return !h.belongsTo(row.Get("person")) })
	if len(holds) == 0 {
		f.Refuse(row.Number, ErrUnknownHold.Code, fmt.Sprintf("No hold on %q matches this row.", row.Get("plate")), nil)
		return nil
	}
	var newest, standing *bookedHold
	for _, h := range holds {
		if h.id == f.paidFor[row.Get("reference")] {
			return h
		}
		if newest = h; !h.state.ended() {
			standing = h
		}
	}
	if slices.ContainsFunc(holds, func(h *bookedHold) bool { return h.person != newest.person }) {
		f.Refuse(row.Number, "person_needed", "Several people have held "+row.Get("plate")+". Give the payer's id or the hold_id.",
			sheet.Values{"plate": row.Get("plate")})
		return nil
	}
	return cmp.Or(standing, newest)
}
