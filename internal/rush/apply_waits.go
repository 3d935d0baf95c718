package rush

import (
	"context"
	"fmt"

	"hubbub/internal/store"
)

// waitWrites gather what a group does to the waiting list.
type waitWrites struct {
	// closed means that all who waited before the group, and before the rest of these, have gone.
	closed   bool
	ended    []int64
	joined   map[int64]waitChange
	renewals []waitChange
	blocks   map[int64]int64
}

func newWaitWrites() waitWrites {
	return waitWrites{joined: map[int64]waitChange{}, blocks: map[int64]int64{}}
}

func (w *waitWrites) add(kind string, c waitChange) {
	switch kind {
	case kindWaitJoined:
		w.joined[c.Wait] = c
		w.blocks[c.Wait/waitsPerBlock]++
	case kindWaitEnded:
		for _, wait := range c.Waits {
			if _, isNew := w.joined[wait]; !isNew {
				w.ended = append(w.ended, wait)
			}
			delete(w.joined, wait)
			w.blocks[wait/waitsPerBlock]--
		}
	case kindWaitsRenewed:
		w.renewals = append(w.renewals, c)
	case kindLineClosed:
		*w = newWaitWrites()
		w.closed = true
	}
}

func (w *waitWrites) save(ctx context.Context, tx *store.Tx, id int64) error {
	if err := w.remove(ctx, tx, id); err != nil {
		return err
	}
	joined := store.Rows{Table: "rush_waits", Columns: []string{"rush", "ticket", "person", "ends_at"}}
	for _, c := range w.joined {
		joined.Add(id, c.Wait, c.Person, c.Ends)
	}
	if err := tx.Insert(ctx, &joined); err != nil {
		return err
	}
	for _, c := range w.renewals {
		// Some of them may have gone later in the group.
		if _, err := tx.Exec(ctx, `UPDATE rush_waits SET ends_at = $3 WHERE rush = $1 AND ticket = ANY($2)`, id, c.Waits, c.Ends); err != nil {
			return err
		}
	}
	blocks := store.Increments("rush_wait_blocks", "rush, block", "waiting")
	for block, change := range w.blocks {
		blocks.Add(id, block, change)
	}
	return tx.Insert(ctx, blocks)
}

func (w *waitWrites) remove(ctx context.Context, tx *store.Tx, id int64) error {
	if w.closed {
		if _, err := tx.Exec(ctx, `DELETE FROM rush_waits WHERE rush = $1`, id); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `DELETE FROM rush_wait_blocks WHERE rush = $1`, id)
		return err
	}
	if len(w.ended) == 0 {
		return nil
	}
	removed, err := tx.Exec(ctx, `DELETE FROM rush_waits WHERE rush = $1 AND ticket = ANY($2)`, id, w.ended)
	if err == nil && removed != int64(len(w.ended)) {
		return fmt.Errorf("%d waits ended, but only %d were stored", len(w.ended), removed)
	}
	return err
}
