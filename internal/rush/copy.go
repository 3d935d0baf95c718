package rush

import (
	"context"
	"slices"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/label"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// A Copy says what a new rush takes from an old one, besides its settings.
type Copy struct {
	event.Copy
	// Plates brings those that nobody has bought or holds.
	Plates bool `json:"plates"`
}

// Copy makes a draft like another rush.
func (s *Service) Copy(ctx context.Context, request ledger.Request, id int64, choices Copy) (Rush, error) {
	var plates []plateRow
	source, err := event.Snapshot(ctx, s.db, id, readRush, func(tx *store.Tx, r rushRow) (_ rushRow, err error) {
		if choices.Plates {
			plates, err = unsoldPlates(ctx, tx, id)
		}
		return r, err
	})
	if err != nil {
		return Rush{}, err
	}
	source.StartOver(choices.Title)
	return s.create(ctx, request, source.Settings, func(tx *store.Tx, copyID int64) error {
		if choices.Roster {
			if err := participant.CopyRoster(ctx, tx, Partition(id), Partition(copyID)); err != nil {
				return err
			}
		}
		return stockCopy(ctx, tx, copyID, plates)
	})
}

// unsoldPlates also leaves out what another rush holds, or has sold since this one was made, as an earlier
// copy may have. A sale from before that is one that the operator chose to repeat.
func unsoldPlates(ctx context.Context, tx *store.Tx, id int64) ([]plateRow, error) {
	here, elsewhere := map[label.Identity]bool{}, map[string][]label.Identity{}
	err := tx.Each(ctx, func(row store.Row) error {
		var identity label.Identity
		var inThisRush bool
		err := row.Scan(&identity, &inThisRush)
		if inThisRush { // where lookalikes are different plates
			here[identity] = true
		} else {
			elsewhere[identity.Bare()] = append(elsewhere[identity.Bare()], identity)
		}
		return err
	}, `SELECT p.identity, p.rush = $1 FROM (SELECT rush, plate FROM rush_holds WHERE `+hasPlate+` AND (rush = $1 OR state <> 'sold'
			OR changed_at >= coalesce((SELECT at FROM entries WHERE part = $2 AND seq = 1), 0))) h
		JOIN rush_plates p ON p.rush = h.rush AND p.id = h.plate`, id, string(Partition(id)))
	if err != nil {
		return nil, err
	}
	plates, err := store.All(ctx, tx, scanPlate, selectPlates+` ORDER BY id IS NULL, id, release_at, line`, id)
	return slices.DeleteFunc(plates, func(p plateRow) bool {
		identity := label.Identity(p.identity)
		return here[identity] || slices.ContainsFunc(elsewhere[identity.Bare()], identity.Fits)
	}), err
}

// stockCopy stores a new rush's plates in their order. One whose release is still to come keeps that time.
func stockCopy(ctx context.Context, tx *store.Tx, id int64, plates []plateRow) error {
	now, released := event.At(time.Now()), int64(0)
	for i := range plates {
		p := &plates[i]
		if p.line = int64(i) + 1; p.id != 0 || p.releaseAt <= now {
			released++
			p.id, p.releaseAt, p.releaseClock = released, now, 0
		}
	}
	if err := storePlates(ctx, tx, id, plates); err != nil {
		return err
	}
	if err := tx.ExecOne(ctx, `UPDATE rushes SET stock = $2, free = $3 WHERE id = $1`, id, int64(now), released); err != nil {
		return err
	}
	return planNextRelease(ctx, tx, id)
}
