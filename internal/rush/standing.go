package rush

import (
	"context"

	"hubbub/internal/schedule"
	"hubbub/internal/store"
)

// A Standing is where one person stands in a rush.
type Standing struct {
	// Hold is the live or sold one.
	Hold     *Hold  `json:"hold"`
	Position *int64 `json:"position"`
	// Ended is the hold that ended last, while there is no other.
	Ended    *Hold  `json:"ended"`
	Eligible bool   `json:"eligible"`
	Name     string `json:"name,omitempty"`
}

func (s *Standing) setHold(hold Hold) {
	s.Hold, s.Ended = &hold, nil
	if hold.State.ended() {
		s.Hold, s.Ended = nil, &hold
	}
}

// A situation is what SQL holds about a caller. Its zero numbers and empty person mean none.
type situation struct {
	person, name     string
	hold             Hold
	ticket, position int64
	stock            int64
}

// Standing gives the caller's committed hold and place in line.
func (s *Service) Standing(ctx context.Context, id int64, caller Caller) (Standing, error) {
	var found situation
	if err := s.db.Snapshot(ctx, func(tx *store.Tx) error { return found.read(ctx, tx, id, caller) }); err != nil {
		return Standing{}, err
	}
	plates, err := s.catalogs.at(ctx, id, found.stock)
	if err != nil {
		return Standing{}, err
	}
	return found.public(plates), nil
}

func (s *situation) read(ctx context.Context, tx *store.Tx, id int64, caller Caller) error {
	var entry string
	var waiting, events int64
	err := tx.Row(ctx, `SELECT entry, stock, waiting, last_event, coalesce(p.person, ''), coalesce(p.name, '')
		FROM rushes LEFT JOIN rush_passes p ON p.rush = $1 AND p.caller = $2 WHERE id = $1`, id, caller.ID).
		Scan(&entry, &s.stock, &waiting, &events, &s.person, &s.name)
	switch {
	case err != nil:
		return store.OrMissing(err, ErrNoRush)
	case entry == EntryAccounts && caller.Guest:
		s.person, s.name = "", ""
	case entry != EntryRoster:
		s.person, s.name = caller.ID, ""
	}
	// Most people connect before the opening, when there is nothing more to read.
	if s.person != "" && events > 0 {
		err = s.readHold(ctx, tx, id)
	}
	if s.person != "" && waiting > 0 && err == nil {
		s.ticket, s.position, err = readPosition(ctx, tx, id, s.person)
	}
	return err
}

func (s *situation) readHold(ctx context.Context, tx *store.Tx, id int64) error {
	const own = `SELECT id, plate, state, expires_at, reason FROM rush_holds WHERE rush = $1 AND person = $2 AND `
	for _, query := range []string{own + standing, own + `state NOT IN ('review', 'held', 'sold') ORDER BY place DESC LIMIT 1`} {
		var h Hold
		var expires schedule.Time
		err := tx.Row(ctx, query, id, s.person).Scan(&h.ID, &h.PlateID, &h.State, &expires, &h.Reason)
		if err == nil {
			s.hold = newHold(h.ID, h.PlateID, h.State, expires, h.Reason)
			return nil
		}
		if err = store.OrMissing(err, nil); err != nil {
			return err
		}
	}
	return nil
}

func (s *situation) public(plates *catalog) Standing {
	standing := Standing{Eligible: s.person != "", Name: s.name}
	if s.hold.ID != 0 {
		standing.setHold(s.hold.labelled(plates))
	}
	if position := s.position; position != 0 {
		standing.Position = &position
	}
	return standing
}
