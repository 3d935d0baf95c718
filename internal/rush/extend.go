package rush

import (
	"cmp"
	"context"
	"slices"

	"hubbub/internal/event"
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
	// NotRevived has the newest of the holds that expired within the time, and stay so.
	NotRevived      []NotRevived `json:"not_revived,omitempty"`
	NotRevivedTotal int          `json:"not_revived_total,omitempty"`
}

const maxNotRevived = 1000

// NotRevived says why a hold could not be brought back. An entry has only its number and cause.
type NotRevived struct {
	HoldID int64  `json:"hold_id"`
	Cause  string `json:"cause"`
	Plate  string `json:"plate"`
	Person string `json:"person"`
	Name   string `json:"name"`
}

// Extend gives holds more time, as when the payment system has been down.
func (s *Service) Extend(ctx context.Context, request ledger.Request, id int64, by Extension) (Extended, error) {
	if err := event.CheckCount("seconds", by.Seconds, maxSeconds); err != nil {
		return Extended{}, err
	}
	done, err := event.Result[Extended](s.edit(ctx, request, id, kindHoldsExtended, func(e *editor) (any, error) {
		done, err := e.extend(ctx, by)
		return struct {
			Extension
			Extended
		}{by, done}, err
	}))
	if err != nil || len(done.NotRevived) == 0 {
		return done, err
	}
	holds, places := []int64{}, map[int64]*NotRevived{}
	for i, left := range done.NotRevived {
		holds, places[left.HoldID] = append(holds, left.HoldID), &done.NotRevived[i]
	}
	records, err := s.records(ctx, id, ` AND id = ANY($2)`, holds)
	for _, r := range records {
		places[r.ID].Plate, places[r.ID].Person, places[r.ID].Name = r.Plate, r.Person, r.Name
	}
	return done, err
}

func (e *editor) extend(ctx context.Context, by Extension) (done Extended, err error) {
	r, now, millis := e.rush, e.now.UnixMilli(), 1000*by.Seconds
	var revived []int64
	if by.Revive {
		if revived, err = done.revive(ctx, e.Tx, r.ID, now-millis); err != nil {
			return done, err
		}
	}
	holds, err := store.All(ctx, e.Tx, scanHoldRow,
		`UPDATE rush_holds SET expires_at = expires_at + $2, changed_at = $3 WHERE rush = $1 AND state = 'held' RETURNING `+holdRowColumns, r.ID, millis, now)
	if err != nil {
		return done, err
	}
	slices.SortFunc(holds, func(a, b holdRow) int { return cmp.Compare(a.id, b.id) })
	var lines []historyLine
	for _, h := range holds {
		kind := kindHoldExtended
		if _, found := slices.BinarySearch(revived, h.id); found {
			kind = kindHoldRevived
			e.retake(h)
		}
		lines = append(lines, historyLine{kind: kind, hold: h.id, expires: h.expires})
		e.invalidate(routeHold + h.person)
	}
	e.patchDeadlines(holds)
	if r.clock.UnextendedUntil != 0 {
		r.clock.UnextendedUntil += millis
	}
	done.Extended, done.Revived = len(holds)-len(revived), len(revived)
	return done, cmp.Or(
		e.addHistory(ctx, lines...),
		e.countAtAddresses(ctx, revived),
		e.count(ctx, "free", -int64(done.Revived)),
		e.count(ctx, "held", int64(done.Revived)),
		e.Tx.ExecOne(ctx, `UPDATE rushes SET unextended_until = $2 WHERE id = $1`, r.ID, r.clock.UnextendedUntil),
	)
}

// retake gives a revived hold its plate again.
func (e *editor) retake(h holdRow) {
	e.Patch.Set(h.claimKey(), "1")
	e.Patch.SetRange(keyBoard, h.plate-1, string(letterHeld))
	e.Patch.HSet(keyPeople, h.person, h.plate)
	e.Patch.HSet(keyPlates, h.plate, h.person)
}

// patchDeadlines goes a key at a time, since the Loader joins values that follow each other.
func (e *editor) patchDeadlines(holds []holdRow) {
	for _, h := range holds {
		e.Patch.HSet(keyHolds, h.id, h.encode())
	}
	for _, h := range holds {
		e.Patch.ZAdd(keyExpiries, h.expires, h.id)
		e.Patch.DueAt(h.expires)
	}
}

// revive restarts the holds that expired after a time, and gives their ids in order. It takes
// nothing from anyone: the plate must be free, and its holder without a plate, a place in line or a bar.
func (done *Extended) revive(ctx context.Context, tx *store.Tx, id, since int64) (revived []int64, err error) {
	plates, people := map[int64]bool{}, map[string]bool{}
	err = tx.Each(ctx, func(row store.Row) error {
		var hold, plate int64
		var person, cause string
		err := row.Scan(&hold, &plate, &person, &cause)
		// Of several on one plate or of one person, the newest wins.
		if people[person] {
			cause = "has_other_plate"
		} else if plates[plate] {
			cause = "plate_gone"
		}
		if cause == "" {
			revived, plates[plate], people[person] = append(revived, hold), true, true
		} else if done.NotRevivedTotal++; done.NotRevivedTotal <= maxNotRevived {
			done.NotRevived = append(done.NotRevived, NotRevived{HoldID: hold, Cause: cause})
		}
		return err
	}, `SELECT id, plate, person, CASE
			WHEN EXISTS (SELECT 1 FROM rush_plates WHERE rush = $1 AND id = h.plate AND withdrawn) THEN 'plate_withdrawn'
			WHEN EXISTS (SELECT 1 FROM rush_holds WHERE rush = $1 AND person = h.person AND `+hasPlate+`)
				OR EXISTS (SELECT 1 FROM rush_partners p JOIN rush_holds shared ON shared.rush = $1 AND shared.person = p.partner
					WHERE p.rush = $1 AND p.person = h.person AND shared.`+hasPlate+`) THEN 'has_other_plate'
			WHEN EXISTS (SELECT 1 FROM rush_holds WHERE rush = $1 AND plate = h.plate AND `+hasPlate+`) THEN 'plate_gone'
			WHEN EXISTS (SELECT 1 FROM rush_waits WHERE rush = $1 AND person = h.person) THEN 'waiting'
			WHEN EXISTS (SELECT 1 FROM rush_bars WHERE rush = $1 AND person = h.person)
				OR EXISTS (SELECT 1 FROM rush_partners p JOIN rush_bars b ON b.rush = $1 AND b.person = p.partner WHERE p.rush = $1 AND p.person = h.person)
				THEN 'not_eligible'
			ELSE '' END
		FROM rush_holds h WHERE rush = $1 AND state = 'expired' AND expires_at > $2
		ORDER BY id + 0 DESC`, id, since) // by id alone, SQLite would read every hold
	if err != nil || len(revived) == 0 {
		return nil, err
	}
	slices.Reverse(revived)
	_, err = tx.Exec(ctx, `UPDATE rush_holds SET state = 'held' WHERE rush = $1 AND id = ANY($2)`, id, revived)
	return revived, err
}
