package rush

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/money"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// A MoneyTotal counts deposits or holds, and adds up the amounts that they have.
type MoneyTotal struct {
	Count  int64      `json:"count"`
	Amount money.Text `json:"amount"`
}

// MoneyTotals add up a rush's money. Received is every deposit, and so the sum of the five after it.
type MoneyTotals struct {
	Currency money.Currency `json:"currency"`
	// Awaited is the holds that have yet to be paid for.
	Awaited     MoneyTotal `json:"awaited"`
	Received    MoneyTotal `json:"received"`
	Sold        MoneyTotal `json:"sold"`
	WrongAmount MoneyTotal `json:"wrong_amount"`
	RefundDue   MoneyTotal `json:"refund_due"`
	RefundPaid  MoneyTotal `json:"refund_paid"`
	RefundVoid  MoneyTotal `json:"refund_void"`
}

type moneyLine struct {
	name  string
	total *MoneyTotal
}

func (m *MoneyTotals) lines() []moneyLine {
	return []moneyLine{
		{"awaited", &m.Awaited}, {"received", &m.Received}, {"sold", &m.Sold}, {"wrong_amount", &m.WrongAmount},
		{"refund_due", &m.RefundDue}, {"refund_paid", &m.RefundPaid}, {"refund_void", &m.RefundVoid},
	}
}

// Money adds up the deposits by their status, and the holds that await one.
func (s *Service) Money(ctx context.Context, id int64) (totals MoneyTotals, err error) {
	lines := totals.lines()
	sums := make([]money.Sum, len(lines))
	totals.Currency, err = event.Snapshot(ctx, s.db, id, readRush, func(tx *store.Tx, r rushRow) (money.Currency, error) {
		return r.Currency, tx.Each(ctx, func(row store.Row) error {
			var name string
			var amount money.Text
			var count int64
			err := row.Scan(&name, &amount, &count)
			for i, line := range lines {
				if line.name == name || line.name == "received" && name != "awaited" {
					line.total.Count += count
					sums[i].Add(amount, count)
				}
			}
			return err
		}, `SELECT `+depositStatus+`, `+depositAmount+`, count(*)`+depositTables+` WHERE d.rush = $1 GROUP BY 1, 2
			UNION ALL SELECT 'awaited', amount, count(*) FROM rush_holds WHERE rush = $1 AND `+hasPlate+` AND state <> 'sold' GROUP BY amount`, id)
	})
	for i, line := range lines {
		line.total.Amount = sums[i].In(totals.Currency)
	}
	return totals, err
}

// ExportMoney has a row for each of the MoneyTotals.
func (s *Service) ExportMoney(ctx context.Context, id int64) (event.Export, error) {
	totals, err := s.Money(ctx, id)
	return event.Export{
		Header: []string{"total", "count", "amount", "currency"},
		Rows: func(w sheet.Writer) error {
			for _, line := range totals.lines() {
				if err := w.Write(line.name, line.total.Count, sheet.Decimal(line.total.Amount), string(totals.Currency)); err != nil {
					return err
				}
			}
			return nil
		},
	}, err
}
