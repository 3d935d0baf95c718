package rush

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/money"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// The statuses in rush_refunds. Only those that are due are on the refund list.
const (
	refundDue  = "due"
	refundPaid = "paid"
	refundVoid = "void"
)

const dueRefunds = ` FROM rush_refunds WHERE rush = $1 AND status = 'due'`

// A Refund is a deposit that bought nothing, or whose sale was cancelled. It has that deposit's ID.
type Refund struct {
	ID        int64      `json:"id"`
	Reference string     `json:"reference"`
	HoldID    int64      `json:"hold_id"`
	Plate     string     `json:"plate"`
	Person    string     `json:"person"`
	Name      string     `json:"name"`
	Cause     string     `json:"cause"`
	At        event.Time `json:"at"`
	Amount    money.Text `json:"amount"`
}

// Refunds gives a page of the refund list, oldest first, and its length.
func (s *Service) Refunds(ctx context.Context, id int64, page event.Page) ([]Refund, int, error) {
	if _, err := readRush(ctx, s.db, id); err != nil {
		return nil, 0, err
	}
	depositOf := map[int64]int64{}
	ids, total, err := event.ReadPage(ctx, s.db, page, func(row store.Row) (line int64, err error) {
		var deposit int64
		err = row.Scan(&line, &deposit)
		depositOf[line] = deposit
		return line, err
	}, `SELECT count(*)`+dueRefunds,
		`SELECT event, (SELECT id FROM rush_deposits WHERE rush = $1 AND reference = rush_refunds.reference)`+dueRefunds+` ORDER BY event`, id)
	if err != nil {
		return nil, 0, err
	}
	events, err := s.events(ctx, id, ids, "ASC")
	refunds := make([]Refund, len(events))
	for i, e := range events {
		refunds[i] = Refund{
			ID: depositOf[e.ID], Reference: e.Reference, HoldID: e.HoldID, Plate: e.Plate, Person: e.Person, Name: e.Name,
			Cause: e.Reason, At: e.At, Amount: e.Amount,
		}
	}
	return refunds, total, err
}

// ExportRefunds has a row for each deposit that must be paid back.
func (s *Service) ExportRefunds(ctx context.Context, id int64) (event.Export, error) {
	r, err := readRush(ctx, s.db, id)
	zone, currency := r.Zone(), string(r.Currency)
	header := []string{"reference", "hold_id", "plate", "person", "name", "cause", "at", "amount", "currency"}
	return event.ExportInPages(header, func(last Event) ([]Event, error) {
		return s.selectedEvents(ctx, id, "ASC", `SELECT event`+dueRefunds+` AND event > $2 ORDER BY event LIMIT $3`, last.ID, exportPageSize)
	}, func(e Event) []any {
		return []any{e.Reference, e.HoldID, e.Plate, e.Person, e.Name, e.Reason, e.At.In(zone), sheet.Decimal(e.Amount), currency}
	}), err
}
