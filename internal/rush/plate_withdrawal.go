package rush

import (
	"cmp"
	"context"
	"fmt"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// holdOn gives the hold that has a plate, or one without an id.
func (e *editor) holdOn(ctx context.Context, plate int64) (holdRow, error) {
	h, err := scanHoldRow(e.Tx.Row(ctx, `SELECT `+holdRowColumns+` FROM rush_holds WHERE rush = $1 AND plate = $2 AND `+hasPlate, e.rush.ID, plate))
	return h, store.OrMissing(err, nil)
}

// WithdrawPlate takes a released plate out of the rush, and cancels its hold with a reason that the holder sees.
// The plate keeps its id and stays claimed, so that dealing passes over it. Its name may be imported again.
func (s *Service) WithdrawPlate(ctx context.Context, request ledger.Request, id, plate int64, reason string) (err error) {
	if reason, err = event.CleanReason(reason); err != nil {
		return err
	}
	_, err = s.edit(ctx, request, id, kindPlateWithdrawn, func(e *editor) (any, error) {
		p, err := e.readPlate(ctx, plate)
		if err != nil {
			return nil, err
		}
		hold, err := e.holdOn(ctx, plate)
		if err != nil {
			return nil, err
		}
		switch {
		case hold.state == Sold:
			err = ErrSaleStands
		case hold.id != 0:
			err = e.cancelKeepingClaim(ctx, hold, reason)
		default:
			err = e.count(ctx, "free", -1)
			e.Patch.Set(holdRow{plate: plate}.claimKey(), "1")
		}
		if err != nil {
			return nil, err
		}
		e.Patch.SetRange(keyBoard, plate-1, string(letterWithdrawn))
		e.platesChanged = true
		return plateOutcome{PlateID: plate, Plate: p.label, Hold: hold.id, Reason: reason}, cmp.Or(
			// No identity has lower case, so no plate can be typed as this one.
			e.Tx.ExecOne(ctx, `UPDATE rush_plates SET withdrawn = TRUE, identity = $3 WHERE rush = $1 AND id = $2`, id, plate, fmt.Sprint("withdrawn", plate)),
			e.count(ctx, "withdrawn", 1),
			e.showPlate(ctx, plate),
			e.addHistory(ctx, historyLine{kind: kindPlateWithdrawn, plate: plate, reason: reason}),
		)
	})
	return err
}

// cancelKeepingClaim ends a live hold without freeing its plate. It does what detach does in plates.lua.
func (e *editor) cancelKeepingClaim(ctx context.Context, h holdRow, reason string) error {
	var cases int64
	switch {
	case h.state == Held:
		e.Patch.ZRem(keyExpiries, h.id)
	case h.leaseEnds == 0:
		cases = 1
		e.Patch.LRem(keyReview, h.id)
	default:
		cases = 1
		e.Patch.LRem(keyReviewing, h.id)
		e.Patch.ZRem(keyLeases, h.id)
		e.Patch.HIncrBy(keyRush, "cases_taken", -1)
	}
	h.state = Cancelled
	e.Patch.HSet(keyHolds, h.id, h.encode())
	e.Patch.HDel(keyPeople, h.person)
	e.Patch.HDel(keyPlates, h.plate)
	return cmp.Or(
		e.uncountAtAddress(ctx, h.person),
		// Its place is this edit's seq, as it would be a script's entry's.
		e.Tx.ExecOne(ctx, `UPDATE rush_holds SET state = 'cancelled', reason = $3, changed_at = $4, reviewer = '', lease_ends_at = 0,
			place = (SELECT max(seq) + 1 FROM entries WHERE part = $5) WHERE rush = $1 AND id = $2`,
			e.rush.ID, h.id, reason, e.now.UnixMilli(), string(Partition(e.rush.ID))),
		e.count(ctx, "held", -1),
		e.count(ctx, "cases", -cases),
		e.addHistory(ctx, historyLine{kind: "hold_cancelled", hold: h.id, reason: reason}),
	)
}

// markWithdrawn puts the withdrawn plates on a board, and gives their ids.
func markWithdrawn(ctx context.Context, tx *store.Tx, r rushRow, board []byte) ([]int64, error) {
	if r.withdrawn == 0 {
		return nil, nil
	}
	plates, err := store.All(ctx, tx, store.Value[int64], `SELECT id FROM rush_plates WHERE rush = $1 AND withdrawn`, r.ID)
	for _, plate := range plates {
		board[plate-1] = letterWithdrawn
	}
	return plates, err
}
