package ledger

import (
	"context"

	"hubbub/internal/store"
)

// WriteLocked changes SQL as the partition's only writer, with no entry and no rebuild, so it must
// change nothing that Restore loads. It waits whenever a commit would, and may run more than once.
func (l *Ledger) WriteLocked(ctx context.Context, p Partition, change func(ctx context.Context, tx *store.Tx) error) error {
	_, err := retry(ctx, l, p, func(ctx context.Context, _ *partitionWorker) (struct{}, error) {
		return struct{}{}, l.store.DB.Write(ctx, func(tx *store.Tx) error {
			if _, err := lockWatermark(ctx, tx, p); err != nil {
				return err
			}
			return change(ctx, tx)
		})
	})
	return err
}
