package rush

import (
	"context"
	"crypto/rand"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// Create makes a draft.
func (s *Service) Create(ctx context.Context, request ledger.Request, settings Settings) (Rush, error) {
	return s.create(ctx, request, settings, func(*store.Tx, int64) error { return nil })
}

// create stores a draft, and whatever fill adds to it.
func (s *Service) create(ctx context.Context, request ledger.Request, settings Settings, fill func(tx *store.Tx, id int64) error) (Rush, error) {
	if err := settings.check(); err != nil {
		return Rush{}, err
	}
	return event.Create(ctx, s.ledger, request, Kind, func(tx *store.Tx, id int64) (Rush, error) {
		if err := Kind.Save(ctx, tx, id, event.Draft, settingsColumns+", code_key", append(settings.targets(), rand.Text())); err != nil {
			return Rush{}, err
		}
		if err := fill(tx, id); err != nil {
			return Rush{}, err
		}
		r, err := readRush(ctx, tx, id)
		return r.public(), err
	})
}

// Get reads a rush.
func (s *Service) Get(ctx context.Context, id int64, audience event.Audience) (Rush, error) {
	r, err := readRush(ctx, s.db, id)
	if audience == event.Public && r.State == event.Draft {
		return Rush{}, ErrNoRush
	}
	return r.public(), err
}

// CheckPublished refuses a rush that the public cannot see.
func (s *Service) CheckPublished(ctx context.Context, id int64) error {
	if _, known := s.published.Load(id); known {
		return nil
	}
	_, err := s.Get(ctx, id, event.Public)
	if err == nil {
		s.published.Store(id, true)
	}
	return err
}

// List gives a page of rushes, newest first, and how many there are.
func (s *Service) List(ctx context.Context, audience event.Audience, page event.Page) ([]Rush, int, error) {
	scan := func(row store.Row) (Rush, error) {
		r, err := scanRush(row)
		return r.public(), err
	}
	const visible = ` WHERE $1 OR ` + event.PublicListSQL
	return event.ReadPage(ctx, s.db, page, scan, `SELECT count(*) FROM rushes`+visible, selectRushes+visible+` ORDER BY id DESC`, bool(audience))
}

// Update changes the settings. Holds and waits keep the deadlines that they have.
func (s *Service) Update(ctx context.Context, request ledger.Request, id int64, change func(*Settings) error) (Updated, error) {
	return event.Result[Updated](s.edit(ctx, request, id, kindSettingsChanged, func(e *editor) (any, error) {
		before, after := e.rush, e.rush
		if err := change(&after.Settings); err != nil {
			return nil, err
		}
		if err := after.check(); err != nil {
			return nil, err
		}
		if err := e.guardLottery(ctx, after.Settings); err != nil {
			return nil, err
		}
		if !after.admission().Keeps(before.admission()) {
			hasHolds, err := store.Value[bool](e.Tx.Row(ctx, `SELECT EXISTS (SELECT 1 FROM rush_holds WHERE rush = $1)`, id))
			if err != nil {
				return nil, err
			}
			if hasHolds || before.lastWait > 0 || before.Lottery.Tickets > 0 {
				return nil, ErrAdmissionFixed
			}
		}
		if after.admission() != before.admission() {
			e.invalidate(routeEveryone)
		}
		after.State = after.StateAfter(before.Settings.Settings, before.State, e.now)
		if err := Kind.Save(ctx, e.Tx, id, after.State, settingsColumns, after.targets()); err != nil {
			return nil, err
		}
		return followSettings(ctx, e, after)
	}))
}

// Transition opens, pauses or closes a rush, for an operator whose address may be the venue.
func (s *Service) Transition(ctx context.Context, request ledger.Request, id int64, transition participant.Transition) (Rush, error) {
	before, err := s.Get(ctx, id, event.Operators)
	if err == nil && transition.Action == event.ActionOpen && before.State == event.Draft && before.Start == StartLottery {
		if err = s.commitToSecret(ctx, id); err == nil {
			before, err = s.Get(ctx, id, event.Operators)
		}
	}
	if err != nil {
		return Rush{}, err
	}
	// The entry holds the whole answer, so that a repeated request gets the same one.
	after, err := event.Result[Rush](s.do(ctx, command(request, id, transitionScript, struct {
		participant.Transition
		Rush Rush `json:"rush"`
	}{transition, before})))
	if err == nil {
		s.followUp(ctx, id)
	}
	return after, err
}
