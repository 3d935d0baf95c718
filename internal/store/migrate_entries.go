package store

import (
	"context"
	"fmt"
)

// rewriteEntries gives new data to those entries that meet a condition, in the partitions whose names are
// like a pattern. It goes a page at a time, since there may be millions. An empty answer leaves an entry as it is.
func rewriteEntries(ctx context.Context, tx *Tx, pattern, condition string, rewrite func(part, kind, data string, audited bool) (string, error)) error {
	const pageSize = 10_000
	heads, err := Map[string, int64](ctx, tx, `SELECT name, seq FROM partitions WHERE name LIKE '`+pattern+`'`)
	if err != nil {
		return err
	}
	for part, head := range heads {
		for after := int64(0); after < head; after += pageSize {
			rows := Rows{
				Table: "entries", Columns: []string{"part", "seq", "data", "id", "kind", "at", "actor", "request", "fingerprint", "ticket", "amends"},
				OnConflict: "ON CONFLICT (part, seq) DO UPDATE SET data = excluded.data",
			}
			err := tx.Each(ctx, func(row Row) error {
				var seq int64
				var kind, data, actor string
				if err := row.Scan(&seq, &kind, &data, &actor); err != nil {
					return err
				}
				rewritten, err := rewrite(part, kind, data, actor != "")
				if rewritten != "" {
					rows.Add(part, seq, rewritten, "", "", 0, "", "", "", "", false) // only the data is used
				}
				return err
			}, `SELECT seq, kind, data, actor FROM entries WHERE part = $1 AND seq > $2 AND seq <= $3 AND (`+condition+`)`, part, after, after+pageSize)
			if err == nil {
				err = tx.Insert(ctx, &rows)
			}
			if err != nil {
				return fmt.Errorf("upgrade the entries of %s: %w", part, err)
			}
		}
	}
	return nil
}
