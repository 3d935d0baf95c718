package rush

import (
	"context"
	"fmt"

	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// A Page selects part of a list.
type Page struct{ Offset, Limit int }

// readPage runs a count and a page of the query that it counts, at one moment and with the same arguments.
func readPage[T any](ctx context.Context, db *store.DB, page Page, scan func(store.Row) (T, error), count, query string, args ...any) (items []T, total int, err error) {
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

// An Export is a spreadsheet that has yet to be written.
type Export struct {
	Header []string
	// Rows writes the rest, reading as it goes.
	Rows func(w sheet.Writer) error
}

// An export reads this many rows at a time, so that a slow download holds no SQL connection.
const exportPageSize = 2000

// exportPages writes the pages that read gives. It returns the rows after a number, and the last one's number.
func exportPages(read func(after int64) (rows [][]any, last int64, err error)) func(sheet.Writer) error {
	return func(w sheet.Writer) error {
		for after := int64(0); ; {
			rows, last, err := read(after)
			if err != nil || len(rows) == 0 {
				return err
			}
			for _, row := range rows {
				if err := w.Write(row...); err != nil {
					return err
				}
			}
			after = last
		}
	}
}
