package rush

import (
	"cmp"
	"context"
	"fmt"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/money"
	"hubbub/internal/participant"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// ErrUnknownDeposit is also the answer for one that was taken back.
var ErrUnknownDeposit = fault.NotFound("unknown_deposit", "There is no such deposit.")

// A DepositStatus is where a deposit's money stands now.
type DepositStatus string

// Every deposit is in one of these. The money of a void refund stays with the office.
const (
	DepositSold        DepositStatus = "sold"
	DepositWrongAmount DepositStatus = "wrong_amount"
	DepositRefundDue   DepositStatus = "refund_due"
	DepositRefundPaid  DepositStatus = "refund_paid"
	DepositRefundVoid  DepositStatus = "refund_void"
)

// An OwnDeposit is what a payer is told of their money.
type OwnDeposit struct {
	ID        int64  `json:"id"`
	HoldID    int64  `json:"hold_id"`
	Plate     string `json:"plate"`
	Reference string `json:"reference"`
	// Amount is Due, the hold's, unless the deposit was recorded with its own.
	Amount money.Text    `json:"amount"`
	Due    money.Text    `json:"due"`
	Status DepositStatus `json:"status"`
	// Cause says why it was listed for a refund.
	Cause string     `json:"cause,omitempty"`
	At    event.Time `json:"at"`
}

// A DepositRecord is all that an operator knows of a deposit.
type DepositRecord struct {
	OwnDeposit
	AmountGiven bool   `json:"amount_given"`
	Person      string `json:"person"`
	Name        string `json:"name"`
}

const (
	depositStatus = `CASE WHEN f.status IS NOT NULL THEN 'refund_' || f.status WHEN d.outcome = 'wrong_amount' THEN d.outcome ELSE 'sold' END`
	depositAmount = `CASE d.amount WHEN '' THEN h.amount ELSE d.amount END`
	depositTables = ` FROM rush_deposits d JOIN rush_holds h ON h.rush = d.rush AND h.id = d.hold
		LEFT JOIN rush_refunds f ON f.rush = d.rush AND f.reference = d.reference`
	selectDeposits = `SELECT d.id, d.hold, p.label, d.reference, ` + depositAmount + `, h.amount, ` + depositStatus + `,
		coalesce((SELECT reason FROM rush_events WHERE rush = d.rush AND id = f.event), ''),
		coalesce((SELECT at FROM rush_events WHERE rush = d.rush AND id = d.id), 0), d.amount <> '', h.person` +
		depositTables + ` JOIN rush_plates p ON p.rush = h.rush AND p.id = h.plate WHERE d.rush = $1`
)

func scanDeposit(row store.Row) (d DepositRecord, err error) {
	err = row.Scan(&d.ID, &d.HoldID, &d.Plate, &d.Reference, &d.Amount, &d.Due, &d.Status, &d.Cause, &d.At, &d.AmountGiven, &d.Person)
	return d, err
}

func (s *Service) deposits(ctx context.Context, id int64, rest string, args ...any) ([]DepositRecord, error) {
	deposits, err := store.All(ctx, s.db, scanDeposit, selectDeposits+rest, append([]any{id}, args...)...)
	return deposits, cmp.Or(err, s.namePayers(ctx, id, deposits))
}

func (s *Service) namePayers(ctx context.Context, id int64, deposits []DepositRecord) error {
	var names participant.Names
	for i := range deposits {
		names.Person(&deposits[i].Person, &deposits[i].Name)
	}
	return names.Fill(ctx, s.db, Partition(id))
}

func (s *Service) depositByID(ctx context.Context, id, deposit int64) (DepositRecord, error) {
	found, err := s.deposits(ctx, id, ` AND d.id = $2`, deposit)
	if err != nil || len(found) == 0 {
		return DepositRecord{}, cmp.Or[error](err, ErrUnknownDeposit)
	}
	return found[0], nil
}

// A DepositFilter selects deposits by whichever of its fields are set.
type DepositFilter struct {
	Hold   int64
	Status DepositStatus
}

// Deposits gives a page of deposits, oldest first, and how many match.
func (s *Service) Deposits(ctx context.Context, id int64, filter DepositFilter, page event.Page) ([]DepositRecord, int, error) {
	if _, err := readRush(ctx, s.db, id); err != nil {
		return nil, 0, err
	}
	conditions, args := "", []any{id}
	if filter.Hold != 0 {
		conditions, args = ` AND d.hold = $2`, append(args, filter.Hold)
	}
	if filter.Status != "" {
		if err := event.OneOf("status", filter.Status, DepositSold, DepositWrongAmount, DepositRefundDue, DepositRefundPaid, DepositRefundVoid); err != nil {
			return nil, 0, err
		}
		args = append(args, string(filter.Status))
		conditions += fmt.Sprint(` AND `+depositStatus+` = $`, len(args))
	}
	deposits, total, err := event.ReadPage(ctx, s.db, page, scanDeposit,
		`SELECT count(*)`+depositTables+` WHERE d.rush = $1`+conditions, selectDeposits+conditions+` ORDER BY d.id`, args...)
	return deposits, total, cmp.Or(err, s.namePayers(ctx, id, deposits))
}

// ExportDeposits has a row for each deposit, whatever became of it.
func (s *Service) ExportDeposits(ctx context.Context, id int64) (event.Export, error) {
	r, err := readRush(ctx, s.db, id)
	zone := r.Zone()
	header := []string{"reference", "hold_id", "plate", "person", "name", "amount", "due", "currency", "status", "cause", "at"}
	return event.ExportInPages(header, func(last DepositRecord) ([]DepositRecord, error) {
		return s.deposits(ctx, id, ` AND d.id > $2 ORDER BY d.id LIMIT $3`, last.ID, exportPageSize)
	}, func(d DepositRecord) []any {
		return []any{d.Reference, d.HoldID, d.Plate, d.Person, d.Name, sheet.Decimal(d.Amount), sheet.Decimal(d.Due), string(r.Currency),
			string(d.Status), d.Cause, d.At.In(zone)}
	}), err
}
