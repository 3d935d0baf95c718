package rush

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/money"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// A plateRow is a row of rush_plates. Its id is zero until it is released.
type plateRow struct {
	identity, label, tier string
	tierGiven             bool
	// price is empty where the plate has the rush's.
	price    money.Text
	line, id int64
	// turn is set only by release, where a plate joins its dealing list at another place than its id.
	turn      int64
	releaseAt event.Time
	// releaseClock is set where a sheet gave a time of day, which then follows the rush's time zone. See clockOf.
	releaseClock event.Time
}

const selectPlates = `SELECT identity, label, tier, tier_given, line, coalesce(id, 0), release_at, release_clock, price FROM rush_plates WHERE rush = $1 AND NOT withdrawn`

func scanPlate(row store.Row) (p plateRow, err error) {
	err = row.Scan(&p.identity, &p.label, &p.tier, &p.tierGiven, &p.line, &p.id, &p.releaseAt, &p.releaseClock, &p.price)
	return p, err
}

func storePlates(ctx context.Context, tx *store.Tx, id int64, plates []plateRow) error {
	rows := store.Rows{
		Table:   "rush_plates",
		Columns: []string{"rush", "identity", "label", "tier", "tier_given", "line", "id", "turn", "release_at", "release_clock", "price"},
		OnConflict: `ON CONFLICT (rush, identity) DO UPDATE SET id = excluded.id, turn = coalesce(excluded.turn, rush_plates.turn),
			tier = excluded.tier, release_at = excluded.release_at, price = excluded.price`,
	}
	for _, p := range plates {
		rows.Add(id, p.identity, p.label, p.tier, p.tierGiven, p.line, nullIfZero(p.id), nullIfZero(p.turn), int64(p.releaseAt), int64(p.releaseClock), string(p.price))
	}
	return tx.Insert(ctx, &rows)
}

func nullIfZero(number int64) any {
	if number == 0 {
		return nil
	}
	return number
}

// release stores new plates, and numbers all whose time has come, in order of that time and then of import.
func (e *editor) release(ctx context.Context, added []plateRow, now event.Time) (released int64, err error) {
	id, total := e.rush.ID, e.rush.lastPlate()
	plates, err := store.All(ctx, e.Tx, scanPlate, selectPlates+` AND id IS NULL AND release_at <= $2`, id, int64(now))
	if err != nil {
		return 0, err
	}
	lastTurn, err := store.Value[int64](e.Tx.Row(ctx, `SELECT coalesce(max(turn), 0) FROM rush_plates WHERE rush = $1 AND turn IS NOT NULL`, id))
	if err != nil {
		return 0, err
	}
	lastTurn, plates = max(lastTurn, total), append(plates, added...)
	slices.SortFunc(plates, func(a, b plateRow) int {
		return cmp.Or(cmp.Compare(a.releaseAt, b.releaseAt), cmp.Compare(a.line, b.line))
	})
	for i := range plates {
		if p := &plates[i]; p.releaseAt <= now {
			released++
			if p.id = total + released; lastTurn != total {
				p.turn = lastTurn + released
			}
		}
	}
	if err := storePlates(ctx, e.Tx, id, plates); err != nil {
		return 0, err
	}
	if released > 0 {
		e.appendPlates(plates[:released])
		e.appendPrices(plates[:released])
		e.platesChanged = true
		err = e.count(ctx, "free", released)
	}
	return released, cmp.Or(err, planNextRelease(ctx, e.Tx, id))
}

// appendPlates puts newly released plates on the board, and at the end of their dealing lists.
func (e *editor) appendPlates(plates []plateRow) {
	var tiers []byte
	lists := map[string][]int64{}
	for _, p := range plates {
		tiers, lists[p.tier] = append(tiers, tierLetters[p.tier]), append(lists[p.tier], p.id)
		if p.turn != 0 {
			e.Patch.HSet(keyTurns, p.id, p.turn)
		}
	}
	for tier, list := range lists {
		for _, plate := range list {
			e.Patch.RPush(dealingLists[tier], plate)
		}
		e.Patch.HIncrBy(keyRush, tier, int64(len(list)))
	}
	e.Patch.Append(keyTiers, string(tiers))
	e.Patch.Append(keyBoard, strings.Repeat(string(letterFree), len(plates)))
	e.Patch.HIncrBy(keyRush, "last_turn", int64(len(plates)))
}

// planNextRelease follows any change to the plates that have yet to appear.
func planNextRelease(ctx context.Context, tx *store.Tx, id int64) error {
	return tx.ExecOne(ctx, `UPDATE rushes SET next_release_at =
		(SELECT coalesce(min(release_at), 0) FROM rush_plates WHERE rush = $1 AND id IS NULL) WHERE id = $1`, id)
}

// restartDealing puts every plate on the dealing list of its tier, in order of id.
func (e *editor) restartDealing(ctx context.Context) error {
	r := e.rush
	r.normalDealt, r.premiumDealt = 0, 0
	if _, err := e.Tx.Exec(ctx, `UPDATE rush_plates SET turn = NULL WHERE rush = $1 AND turn IS NOT NULL`, r.ID); err != nil {
		return err
	}
	if err := e.Tx.ExecOne(ctx, `UPDATE rushes SET normal_dealt = 0, premium_dealt = 0 WHERE id = $1`, r.ID); err != nil {
		return err
	}
	for _, key := range []string{keyTiers, keyTurns, keyNormal, keyPremium} {
		e.Patch.Delete(key)
	}
	e.platesChanged = true
	_, err := loadDealingLists(ctx, e.Tx, r, e.Patch)
	return err
}

// ClearPlates removes all plates from a draft.
func (s *Service) ClearPlates(ctx context.Context, request ledger.Request, id int64) error {
	_, err := s.edit(ctx, request, id, kindPlatesCleared, func(e *editor) (any, error) {
		if e.rush.State != event.Draft {
			return nil, participant.ErrNotDraft
		}
		removed, err := e.Tx.Exec(ctx, `DELETE FROM rush_plates WHERE rush = $1`, id)
		if err != nil {
			return nil, err
		}
		e.invalidate(routeEveryone)
		e.Patch.Delete(keyBoard)
		e.Patch.HSet(keyRush, "free", 0)
		if e.rush.withdrawn > 0 {
			e.Rebuild() // each has a claim
		}
		return map[string]int64{"removed": removed}, cmp.Or(e.Tx.ExecOne(ctx, `UPDATE rushes SET free = 0, withdrawn = 0 WHERE id = $1`, id),
			e.reloadPrices(ctx), e.restartDealing(ctx), planNextRelease(ctx, e.Tx, id))
	})
	return err
}
