package rush

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/store"
)

// A Refund is a deposit that bought nothing, or whose sale was cancelled.
type Refund struct {
	Reference string     `json:"reference"`
	HoldID    int64      `json:"hold_id"`
	Plate     string     `json:"plate"`
	Person    string     `json:"person"`
	Name      string     `json:"name"`
	Cause     string     `json:"cause"`
	At        event.Time `json:"at"`
}

func (s *Service) refunds(ctx context.Context, id int64, eventIDs []int64) ([]Refund, error) {
	events, err := s.events(ctx, id, eventIDs, "ASC")
	refunds := make([]Refund, len(events))
	for i, e := range events {
		refunds[i] = Refund{Reference: e.Reference, HoldID: e.HoldID, Plate: e.Plate, Person: e.Person, Name: e.Name, Cause: e.Reason, At: e.At}
	}
	return refunds, err
}

// Refunds gives a page of the refund list, oldest first, and its length.
func (s *Service) Refunds(ctx context.Context, id int64, page event.Page) ([]Refund, int, error) {
	if _, err := readRush(ctx, s.db, id); err != nil {
		return nil, 0, err
	}
	ids, total, err := event.ReadPage(ctx, s.db, page, store.Value[int64],
		`SELECT count(*) FROM rush_refunds WHERE rush = $1`, `SELECT event FROM rush_refunds WHERE rush = $1 ORDER BY event`, id)
	if err != nil {
		return nil, 0, err
	}
	refunds, err := s.refunds(ctx, id, ids)
	return refunds, total, err
}

// ExportRefunds has a row for each deposit that must be paid back.
func (s *Service) ExportRefunds(ctx context.Context, id int64) (Export, error) {
	r, err := readRush(ctx, s.db, id)
	zone := r.Zone()
	return Export{
		Header: []string{"reference", "hold_id", "plate", "person", "name", "cause", "at"},
		Rows: exportPages(func(after int64) (rows [][]any, last int64, err error) {
			ids, err := store.All(ctx, s.db, store.Value[int64],
				`SELECT event FROM rush_refunds WHERE rush = $1 AND event > $2 ORDER BY event LIMIT $3`, id, after, exportPageSize)
			if err != nil || len(ids) == 0 {
				return nil, 0, err
			}
			refunds, err := s.refunds(ctx, id, ids)
			for _, r := range refunds {
				rows = append(rows, []any{r.Reference, r.HoldID, r.Plate, r.Person, r.Name, r.Cause, r.At.In(zone)})
			}
			return rows, ids[len(ids)-1], err
		}),
	}, err
}
