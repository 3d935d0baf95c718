package event

import (
	"context"
	"time"

	"hubbub/internal/store"
)

const mostListed = 50

// A Listing is what a list of events shows of one.
type Listing struct {
	ID    int64 `json:"id"`
	State State `json:"state"`
	Settings
}

// Published lists a domain's newest events that are past their draft, with the closed ones last.
func Published(ctx context.Context, q store.Querier, table string) ([]Listing, error) {
	return list(ctx, q, table+` WHERE state <> 'draft'`)
}

// Drafts lists a domain's newest drafts.
func Drafts(ctx context.Context, q store.Querier, table string) ([]Listing, error) {
	return list(ctx, q, table+` WHERE state = 'draft'`)
}

func list(ctx context.Context, q store.Querier, from string) ([]Listing, error) {
	return store.All(ctx, q, func(row store.Row) (l Listing, err error) {
		err = row.Scan(append(l.Targets(), &l.ID, &l.State)...)
		l.State = l.StateAt(l.State, time.Now())
		return l, err
	}, `SELECT `+Columns+`, id, state FROM `+from+` ORDER BY state = 'closed', id DESC LIMIT $1`, mostListed)
}
