package rush

import (
	"context"
	"slices"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// kindHoldRevived is a line of a hold's history. No entry has it.
const kindHoldRevived = "hold_revived"

// An Extension moves the deadlines of running holds.
type Extension struct {
	Seconds int64 `json:"seconds"`
	// Revive also brings back expired holds that the extension would have kept running.
	Revive bool `json:"revive"`
}

// Extended counts the holds that were running, and those that were brought back.
type Extended struct {
	Extended int `json:"extended"`
	Revived  int `json:"revived"`
}

// Extend gives holds more time, as when the payment system has been down.
func (s *Service) Extend(ctx context.Context, id int64, by Extension) (Extended, error) {
	if err := checkSeconds("seconds", by.Seconds); err != nil {
		return Extended{}, err
	}
	entry, err := s.amend(ctx, id, "holds_extended", func(tx *store.Tx, r stored) (any, error) {
		done, err := by.apply(ctx, tx, r)
		return struct {
			Extension
			Extended
		}{by, done}, err
	})
	if err != nil {
		return Extended{}, err
	}
	return ledger.Decode[Extended](entry)
}

func (e Extension) apply(ctx context.Context, tx *store.Tx, r stored) (done Extended, err error) {
	now, millis := time.Now().UnixMilli(), 1000*e.Seconds
	var revived []int64
	if e.Revive {
		if revived, err = revive(ctx, tx, r.ID, now-millis); err != nil {
			return done, err
		}
	}
	_, err = tx.Exec(ctx, `UPDATE rush_holds SET expires_at = expires_at + $2, changed_at = $3 WHERE rush = $1 AND state = 'held'`, r.ID, millis, now)
	if err != nil {
		return done, err
	}
	events := newEventRows()
	err = tx.Each(ctx, func(row store.Row) error {
		var hold, expires int64
		err := row.Scan(&hold, &expires)
		kind, count := kindHoldExtended, &done.Extended
		if _, found := slices.BinarySearch(revived, hold); found {
			kind, count = kindHoldRevived, &done.Revived
		}
		*count++
		r.lastEvent++
		events.Add(r.ID, r.lastEvent, kind, now, hold, expires, "", "", actor(ctx))
		return err
	}, `SELECT id, expires_at FROM rush_holds WHERE rush = $1 AND state = 'held' ORDER BY id`, r.ID)
	if err != nil {
		return done, err
	}
	if err := tx.Insert(ctx, &events); err != nil {
		return done, err
	}
	if r.clock.UnextendedUntil != 0 {
		r.clock.UnextendedUntil += millis
	}
	return done, tx.ExecOne(ctx, `UPDATE rushes SET last_event = $2, free = free - $3, held = held + $3, unextended_until = $4 WHERE id = $1`,
		r.ID, r.lastEvent, int64(done.Revived), r.clock.UnextendedUntil)
}

// revive restarts the holds that expired after a time, and gives their ids in order. It takes
// nothing from anyone: the plate must be free, and its holder without a plate, a place in line or a bar.
func revive(ctx context.Context, tx *store.Tx, id, since int64) (revived []int64, err error) {
	plates, people := map[int64]bool{}, map[string]bool{}
	err = tx.Each(ctx, func(row store.Row) error {
		var hold, plate int64
		var person string
		err := row.Scan(&hold, &plate, &person)
		// Of several on one plate or of one person, the newest wins.
		if !plates[plate] && !people[person] {
			revived, plates[plate], people[person] = append(revived, hold), true, true
		}
		return err
	}, `SELECT id, plate, person FROM rush_holds h WHERE rush = $1 AND state = 'expired' AND expires_at > $2
		AND NOT EXISTS (SELECT 1 FROM rush_holds WHERE rush = $1 AND plate = h.plate AND `+standing+`)
		AND NOT EXISTS (SELECT 1 FROM rush_holds WHERE rush = $1 AND person = h.person AND `+standing+`)
		AND NOT EXISTS (SELECT 1 FROM rush_waits WHERE rush = $1 AND person = h.person)
		AND NOT EXISTS (SELECT 1 FROM rush_passes p JOIN rush_holds partner ON partner.rush = $1 AND partner.person = p.person
			WHERE p.rush = $1 AND p.caller = h.person AND partner.`+standing+`)
		AND NOT EXISTS (SELECT 1 FROM rush_bars WHERE rush = $1 AND person = h.person)
		ORDER BY id DESC`, id, since)
	if err != nil || len(revived) == 0 {
		return nil, err
	}
	slices.Reverse(revived)
	_, err = tx.Exec(ctx, `UPDATE rush_holds SET state = 'held' WHERE rush = $1 AND id = ANY($2)`, id, revived)
	return revived, err
}
