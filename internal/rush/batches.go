package rush

import (
	"cmp"
	"context"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// A Batch is the plates that will appear at one time.
type Batch struct {
	ID        int64      `json:"id"`
	ReleaseAt event.Time `json:"release_at"`
	Plates    int64      `json:"plates"`
}

// Batches lists those that have yet to appear, soonest first.
func (s *Service) Batches(ctx context.Context, id int64) ([]Batch, error) {
	return readBatches(ctx, s.db, id)
}

func readBatches(ctx context.Context, q store.Querier, id int64) ([]Batch, error) {
	if _, err := readRush(ctx, q, id); err != nil {
		return nil, err
	}
	return store.All(ctx, q, func(row store.Row) (b Batch, err error) {
		err = row.Scan(&b.ReleaseAt, &b.Plates)
		b.ID = int64(b.ReleaseAt)
		return b, err
	}, `SELECT release_at, count(*) FROM rush_plates WHERE rush = $1 AND id IS NULL GROUP BY release_at ORDER BY release_at`, id)
}

// WithdrawBatch removes a batch that has yet to appear.
func (s *Service) WithdrawBatch(ctx context.Context, request ledger.Request, id, batch int64) error {
	_, err := s.edit(ctx, request, id, kindBatchWithdrawn, func(e *editor) (any, error) {
		removed, err := e.Tx.Exec(ctx, `DELETE FROM rush_plates WHERE rush = $1 AND id IS NULL AND release_at = $2`, id, batch)
		if err != nil || removed == 0 {
			return nil, cmp.Or[error](err, ErrUnknownBatch)
		}
		return Batch{ID: batch, ReleaseAt: event.Time(batch), Plates: removed}, planNextRelease(ctx, e.Tx, id)
	})
	return err
}

const releaseTimeout = time.Minute

// releaseDueBatches outlasts its caller, since others wait for it.
func (s *Service) releaseDueBatches(ctx context.Context, id int64) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	clock, err := s.ledger.Store().Redis.Time(ctx).Result()
	if err != nil {
		return err
	}
	return s.editIfNeeded(ctx, id, kindBatchReleased, func(e *editor) (any, error) {
		if e.rush.NextReleaseAt == 0 || e.rush.NextReleaseAt > event.At(clock) {
			return nil, event.ErrUnchanged // another node came first
		}
		released, err := e.release(ctx, nil, event.At(clock))
		return map[string]int64{"released": released}, err
	})
}
