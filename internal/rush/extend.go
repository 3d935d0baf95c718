package rush

import (
	"context"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// kindHoldExtended is a line of a hold's history. No entry has it.
const kindHoldExtended = "hold_extended"

type extension struct {
	Seconds  int64 `json:"seconds"`
	Extended int64 `json:"extended"`
}

// Extend adds time to every hold whose clock is running, and says how many those are.
func (s *Service) Extend(ctx context.Context, id, seconds int64) (int64, error) {
	if err := checkSeconds("seconds", seconds); err != nil {
		return 0, err
	}
	entry, err := s.amend(ctx, id, "holds_extended", func(tx *store.Tx, r stored) (any, error) {
		events, now, last := newEventRows(), time.Now().UnixMilli(), r.lastEvent
		_, err := tx.Exec(ctx, `UPDATE rush_holds SET expires_at = expires_at + $2, changed_at = $3 WHERE rush = $1 AND state = 'held'`, id, 1000*seconds, now)
		if err != nil {
			return nil, err
		}
		err = tx.Each(ctx, func(row store.Row) error {
			var hold, expires int64
			err := row.Scan(&hold, &expires)
			last++
			events.Add(id, last, kindHoldExtended, now, hold, expires, "", "", actor(ctx))
			return err
		}, `SELECT id, expires_at FROM rush_holds WHERE rush = $1 AND state = 'held' ORDER BY id`, id)
		if err != nil {
			return nil, err
		}
		if _, err := tx.Exec(ctx, `UPDATE rushes SET last_event = $2 WHERE id = $1`, id, last); err != nil {
			return nil, err
		}
		return extension{Seconds: seconds, Extended: last - r.lastEvent}, tx.Insert(ctx, &events)
	})
	if err != nil {
		return 0, err
	}
	done, err := ledger.Decode[extension](entry)
	return done.Extended, err
}
