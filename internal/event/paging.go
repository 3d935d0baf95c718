package event

import (
	"context"
	"fmt"

	"hubbub/internal/store"
)

// A Page selects part of a list.
type Page struct{ Offset, Limit int }

// ReadPage runs a count and a page of the query that it counts, at one moment and with the same arguments.
func ReadPage[T any](ctx context.Context, db *store.DB, page Page, scan func(store.Row) (T, error), count, query string, args ...any) (items []T, total int, err error) {
	err = db.Snapshot(ctx, func(tx *store.Tx) error {
		if total, err = store.Value[int](tx.Row(ctx, count, args...)); err != nil {
			return err
		}
		paged := fmt.Sprintf("%s LIMIT $%d OFFSET $%d", query, len(args)+1, len(args)+2)
		items, err = store.All(ctx, tx, scan, paged, append(args, page.Limit, page.Offset)...)
		return err
	})
	return items, total, err
}

// EachInPages visits a long list a page at a time, so that no connection is held while visit is slow.
// read gives the page that follows an item, which at first is the zero one. An empty page ends the list.
func EachInPages[T any](read func(last T) ([]T, error), visit func(T) error) error {
	var last T
	for {
		page, err := read(last)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, last = range page {
			if err := visit(last); err != nil {
				return err
			}
		}
	}
}
