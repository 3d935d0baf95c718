package rush

import (
	"context"
	"errors"
	"slices"

	"hubbub/internal/fault"
	"hubbub/internal/participant"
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
	// Elsewhere means that the hold or the place counts as the caller's, but was taken by an account
	// that is not logged in here, or by another browser's guest. Only they can change it.
	Elsewhere bool `json:"elsewhere,omitempty"`
	// Deposits are those that did not simply buy a plate, newest first.
	Deposits []OwnDeposit `json:"deposits,omitempty"`
	TicketStanding
}

// A storedStanding is what SQL holds about a caller. Its zero numbers and empty person mean none.
type storedStanding struct {
	person, name   string
	hold           Hold
	wait, position int64
	stock          int64
	deposits       []OwnDeposit
	ticket         ownTicket
	// sharers are all who share the caller's one plate, as in browser.lua. One of them is person.
	sharers   []string
	elsewhere bool
	// passFrom lists the callers whose next pass would change all this.
	passFrom []string
}

// Standing gives the caller's committed hold and place in line.
func (s *Service) Standing(ctx context.Context, id int64, caller participant.Caller) (Standing, error) {
	found, plates, err := s.readStanding(ctx, id, caller)
	if err != nil {
		return Standing{}, err
	}
	return found.public(plates), nil
}

func (s *Service) readStanding(ctx context.Context, id int64, caller participant.Caller) (found storedStanding, plates *catalog, err error) {
	if err = s.db.Snapshot(ctx, func(tx *store.Tx) error { return found.read(ctx, tx, id, caller) }); err == nil {
		plates, err = s.catalogs.at(ctx, id, found.stock)
	}
	return found, plates, err
}

func (s *storedStanding) read(ctx context.Context, tx *store.Tx, id int64, caller participant.Caller) error {
	var admission participant.Admission
	var waiting, events, tickets int64
	var partner, browsersPartner string
	err := tx.Row(ctx, `SELECT entry, stock, waiting, last_event, tickets, coalesce(p.partner, ''), coalesce(b.partner, '')`+participant.Columns+`
		FROM rushes LEFT JOIN rush_partners p ON p.rush = $1 AND p.person = $2 LEFT JOIN rush_partners b ON b.rush = $1 AND b.person = $3
		WHERE id = $1`, id, caller.ID, caller.Browser).
		Scan(append([]any{&admission.Who, &s.stock, &waiting, &events, &tickets, &partner, &browsersPartner}, admission.Targets()...)...)
	switch {
	case err != nil:
		return store.OrMissing(err, ErrNoRush)
	case admission.NeedsPass():
		if err := s.readPass(ctx, tx, id, admission, caller); err != nil {
			return err
		}
	case admission.Who == participant.Guests:
		s.sharers = distinct(caller.ID, caller.Browser, caller.Account, partner, browsersPartner)
		if caller.ID != caller.Account {
			s.passFrom = []string{caller.ID}
		}
	case admission.Admits(caller):
		s.sharers = []string{caller.ID}
	}

	for i, person := range s.sharers {
		next := *s
		next.person, next.hold, next.wait, next.position = person, Hold{}, 0, 0
		next.elsewhere = i > 0 && person != caller.Browser
		// Most people connect before the opening, when there is nothing more to read.
		if events > 0 {
			err = next.readHold(ctx, tx, id)
		}
		if waiting > 0 && err == nil {
			next.wait, next.position, err = readPosition(ctx, tx, id, person)
		}
		if i == 0 || next.hasStake() || !next.elsewhere && next.hold.ID > s.hold.ID {
			*s = next
		}
		if err != nil || s.hasStake() {
			break
		}
	}
	if s.hold.ID != 0 && err == nil {
		s.deposits, err = store.All(ctx, tx, scanOwnDeposit,
			ownDeposits+` AND `+depositStatus+` <> 'sold' ORDER BY d.id + 0 DESC LIMIT $3`, id, s.selves(caller), maxOwnLines)
	}
	if tickets > 0 && err == nil {
		s.ticket, err = readOwnTicket(ctx, tx, id, s.sharers, caller.Browser)
	}
	return err
}

func (s *storedStanding) readPass(ctx context.Context, tx *store.Tx, id int64, admission participant.Admission, caller participant.Caller) error {
	s.passFrom = distinct(caller.ID, caller.Browser)
	person, err := admission.Identify(ctx, tx, Partition(id), caller)
	if _, refused := fault.As(err); refused {
		return nil
	}
	if err == nil {
		s.sharers = []string{person}
		s.name, err = participant.RosterName(ctx, tx, Partition(id), person)
	}
	return err
}

func (s *storedStanding) hasStake() bool { return s.wait != 0 || !s.hold.State.ended() }

// distinct keeps the first of each id, and none that is empty.
func distinct(ids ...string) (kept []string) {
	for _, id := range ids {
		if id != "" && !slices.Contains(kept, id) {
			kept = append(kept, id)
		}
	}
	return kept
}

func (s *storedStanding) readHold(ctx context.Context, tx *store.Tx, id int64) error {
	const own = `SELECT ` + holdColumns + ` FROM rush_holds WHERE rush = $1 AND person = $2 AND `
	err := tx.Row(ctx, own+hasPlate, id, s.person).Scan(s.hold.targets()...)
	if errors.Is(err, store.ErrNoRows) {
		err = tx.Row(ctx, own+hasEnded+` ORDER BY place DESC LIMIT 1`, id, s.person).Scan(s.hold.targets()...)
	}
	return store.OrMissing(err, nil)
}

func (s *storedStanding) public(plates *catalog) Standing {
	standing := Standing{Eligible: s.person != "", Name: s.name, Elsewhere: s.elsewhere, Deposits: s.deposits, TicketStanding: s.ticket.standing(plates)}
	if s.hold.ID != 0 {
		hold := s.hold.labelled(plates)
		if s.elsewhere {
			hold.Amount, hold.Currency, hold.PaymentCode, hold.PaymentURL = "", "", "", ""
		}
		if hold.State.ended() {
			standing.Ended = &hold
		} else {
			standing.Hold = &hold
		}
	}
	if s.position != 0 {
		standing.Position = new(s.position)
	}
	return standing
}
